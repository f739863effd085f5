from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

from config.http import errors, health, metrics
from core.routes import Audience, Declared, Lane, Language, route

admin.site.site_header = admin.site.site_title = "Tens admin"
admin.site.index_title = "Today"
# The admin's own login would skip the second factor and the rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

OPEN: Declared = {"open_to": Audience.ANYONE}
FOR_ACCOUNTS: Declared = {"open_to": Audience.ACCOUNTS}
CALLS_A_PROVIDER: Declared = {"lane": Lane.PROVIDERS, "post_lane": None}
# A route that a later django-allauth adds is closed to strangers until it is named here.
ALLAUTH_ROUTES = {
    "account_login": OPEN,
    "account_logout": OPEN,
    "account_signup": OPEN,
    "account_inactive": OPEN,
    "account_confirm_email": OPEN,
    "account_reset_password": OPEN,
    "account_reset_password_done": OPEN,
    "account_reset_password_from_key": OPEN,
    "account_reset_password_from_key_done": OPEN,
    "mfa_authenticate": OPEN,
    "socialaccount_signup": OPEN,
    "socialaccount_login_cancelled": OPEN,
    "socialaccount_login_error": OPEN,
    "account_email": FOR_ACCOUNTS,
    "account_reauthenticate": FOR_ACCOUNTS,
    "account_request_reauthentication_code": FOR_ACCOUNTS,
    "account_confirm_reauthentication_code": FOR_ACCOUNTS,
    "mfa_reauthenticate": FOR_ACCOUNTS,
    "google_login_by_token": CALLS_A_PROVIDER,
    "openid_connect_logout": CALLS_A_PROVIDER,
    "openid_connect_logout_callback": CALLS_A_PROVIDER,
    "openid_connect_backchannel_logout": CALLS_A_PROVIDER,
} | {
    f"{provider}_{step}": CALLS_A_PROVIDER | OPEN
    for provider in ("github", "google", "microsoft", "openid_connect")
    for step in ("login", "callback")
}
allauth_pages = [
    path("", include("frontend.views.repeated_steps")),
    path("", include("allauth.urls")),
]


def for_monitors(name: str, view: Any, lane: Lane) -> Any:
    return route(
        name, view, name=name, lane=lane, open_to=Audience.MONITORS, language=Language.ENGLISH
    )


urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("games.races.api.urls")),
    path("api/v1/", include("games.sprints.api")),
    path("api/v1/", include("games.puzzles.api")),
    path("api/v1/", include("leaderboards.progress.reminders.api")),
    path("api/v1/", include("leaderboards.api.urls")),
    path("api/v1/", include("leaderboards.ratings.api")),
    path("api/v1/", include("leaderboards.tournaments.api")),
    path("api/v1/", include("leaderboards.progress.api")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/", include("accounts.community.api")),
    route(
        "api/schema/",
        SpectacularAPIView.as_view(content_negotiation_class=DefaultContentNegotiation),
        name="schema",
        lane=Lane.SLOW,
        costly=True,
        language=Language.ENGLISH,
    ),
    route(
        "api/docs/",
        SpectacularSwaggerSplitView.as_view(template_name="api_docs.html"),
        name="api-docs",
        language=Language.ENGLISH,
    ),
    route("accounts/", include(allauth_pages), post_lane=Lane.SLOW, by_name=ALLAUTH_ROUTES),
    route("admin/", admin.site.urls, lane=Lane.SLOW, language=Language.ENGLISH),
    for_monitors("healthz", health.alive, Lane.FILES),
    for_monitors("metrics", metrics.metrics, Lane.SLOW),
    for_monitors("readyz", health.ready, Lane.READINESS),
    path("", include("frontend.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many_requests
handler500 = errors.server_error
