from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

from config.http import errors, health, metrics

admin.site.site_header = admin.site.site_title = "Tens admin"
admin.site.index_title = "Today"
# The admin's own login would skip the second factor and the rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("games.races.api.urls")),
    path("api/v1/", include("leaderboards.progress.reminders.api")),
    path("api/v1/", include("leaderboards.api.urls")),
    path("api/v1/", include("leaderboards.ratings.api")),
    path("api/v1/", include("leaderboards.tournaments.api")),
    path("api/v1/", include("leaderboards.progress.api")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/", include("accounts.community.api")),
    path(
        "api/schema/",
        SpectacularAPIView.as_view(content_negotiation_class=DefaultContentNegotiation),
        name="schema",
    ),
    path(
        "api/docs/",
        SpectacularSwaggerSplitView.as_view(template_name="api_docs.html"),
        name="api-docs",
    ),
    path("accounts/", include("frontend.views.repeated_steps")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.alive, name="healthz"),
    path("metrics", metrics.metrics, name="metrics"),
    path("readyz", health.ready, name="readyz"),
    path("", include("frontend.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many_requests
handler500 = errors.server_error
