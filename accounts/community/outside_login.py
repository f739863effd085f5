"""Where our rules for logging in through a provider differ from django-allauth's."""

from typing import Any

from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount import forms as allauth
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.internal.flows.login import record_authentication
from allauth.socialaccount.models import SocialApp, SocialLogin
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.community import joining, provider_errors, selectors
from accounts.community.signing_up import StrangersName
from accounts.forms import describe_name_field
from accounts.models import Player
from accounts.selectors import holder_of_address


def admits_everyone(login: SocialLogin) -> bool:
    """A company's own provider vouches for its people."""
    return bool(login.provider.app.settings.get("admits_everyone"))


class OutsideLoginAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        try:
            return super().get_app(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise Http404 from None

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, exception: Exception | None, **details: Any
    ) -> None:
        page = details["extra_context"]
        if "state" in page:
            page["cause"] = provider_errors.explain(provider.name, request.GET, exception)

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """An address never leads into an account. Its owner connects the provider from inside."""
        if sociallogin.state.get("process") == "connect":
            return
        if sociallogin.is_existing:
            if sociallogin.user == request.user:
                # allauth would log them out first, and so lose the form that is waiting for this.
                record_authentication(request, sociallogin)
                raise ImmediateHttpResponse(redirect(sociallogin.get_redirect_url(request) or "/"))
            return
        for address in sociallogin.email_addresses:
            if address.verified and holder_of_address(address.email):
                messages.info(
                    request,
                    _(
                        "An account here has that e-mail address already. Log in to it, and then "
                        "connect this log-in from its Account page."
                    ),
                )
                raise ImmediateHttpResponse(redirect("account_login"))
        # An account has one address, so keep the one that counts for most.
        site = selectors.site()
        sociallogin.email_addresses = sorted(
            sociallogin.email_addresses,
            key=lambda each: (each.verified, site.has_domain_of(each.email), each.primary),
        )[-1:]
        for address in sociallogin.email_addresses:
            address.primary, sociallogin.user.email = True, address.email

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        joining.tell_if_invitation_ran_out(request)
        addresses = [address.email for address in sociallogin.email_addresses]
        return (
            not joining.needs_invitation(request)
            or admits_everyone(sociallogin)
            or any(map(selectors.site().has_domain_of, addresses))
        )

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> Player:
        form.is_vouched_for = admits_everyone(sociallogin)
        try:
            with transaction.atomic():
                player: Player = super().save_user(request, sociallogin, form)
        except IntegrityError:
            messages.info(request, _("You have signed up in another browser meanwhile. Log in."))
            raise ImmediateHttpResponse(redirect("account_login")) from None
        return player


class SignupForm(StrangersName, allauth.SignupForm):  # type: ignore[misc]
    """Asks for a name alone, since everyone sees it. The address is the provider's."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        describe_name_field(self.fields["username"])
        del self.fields["email"]
        self.initial["username"] = self.initial["username"].partition("@")[0]
        verified = [each.email for each in self.sociallogin.email_addresses if each.verified]
        self.is_from_a_stranger = (
            joining.needs_invitation(context.request)
            and not admits_everyone(self.sociallogin)
            and not any(map(selectors.site().has_domain_of, verified))
        )
