"""django-allauth's steps that end on a 404, or somewhere alarming, once they have been taken.

Each is posted again from a tab that was open meanwhile, or after the form's receipt has expired.
"""

from allauth.account import views as account_views
from allauth.mfa.models import Authenticator
from allauth.mfa.totp import views as totp_views
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, re_path


def activate_app(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and _has_app(request):
        messages.info(request, "Your authenticator app was active already.")
        return redirect("mfa_view_recovery_codes")
    response: HttpResponse = totp_views.activate_totp(request)
    return response


def deactivate_app(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not _has_app(request):
        return redirect("mfa_index")
    response: HttpResponse = totp_views.deactivate_totp(request)
    return response


def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    try:
        response: HttpResponse = account_views.confirm_email(request, key=key)
    except Http404:
        # The link's own page says that it has been used.
        return redirect("account_confirm_email", key)
    return response


def _has_app(request: HttpRequest) -> bool:
    return bool(is_mfa_enabled(request.user, [Authenticator.Type.TOTP]))


# The same addresses as allauth's, so these are included first.
urlpatterns = [
    path("2fa/totp/activate/", activate_app),
    path("2fa/totp/deactivate/", deactivate_app),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", confirm_email, name="account_confirm_email"),
]
