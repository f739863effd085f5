"""Our own views at django-allauth's addresses.

Most are for steps that would end on a 404, or somewhere alarming, once they have been taken.
Each is posted again from a tab that was open meanwhile, or after the form's receipt has expired.
"""

from allauth.account import views as account_views
from allauth.account.models import get_emailconfirmation_model
from allauth.mfa.models import Authenticator
from allauth.mfa.totp import views as totp_views
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, re_path
from django.utils.translation import gettext_lazy as _

from accounts.community import openid
from core.errors import Refusal


def activate_app(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and _has_app(request):
        messages.info(request, _("Your authenticator app was active already."))
        return redirect("mfa_view_recovery_codes")
    response: HttpResponse = totp_views.activate_totp(request)
    return response


def deactivate_app(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not _has_app(request):
        return redirect("mfa_index")
    response: HttpResponse = totp_views.deactivate_totp(request)
    return response


class ConfirmEmail(account_views.ConfirmEmailView):  # type: ignore[misc]
    def logout_other_user(self, confirmation: object) -> None:
        """Or any link that a stranger sends could end a login."""


def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    # Or a colleague who clicks on a mail would let in the stranger who gave their address.
    link = get_emailconfirmation_model().from_key(key)
    claimant = link and link.email_address.user
    if claimant and claimant.membership == "applicant" and claimant != request.user:
        if request.user.is_authenticated:
            raise Refusal(_("That link is for another account than the one that is logged in."))
        messages.info(request, _("Log in to the account that gave this address, to verify it."))
        return redirect_to_login(request.path)
    try:
        response: HttpResponse = ConfirmEmail.as_view()(request, key=key)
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
    path("oidc/<str:provider_id>/login/callback/", openid.callback, name="openid_connect_callback"),
]
