"""Where our rules for logging in through a provider differ from django-allauth's."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount import forms as allauth
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.community import joining, selectors
from accounts.forms import describe_name_field
from accounts.models import Player


def admits_everyone(login: SocialLogin) -> bool:
    """A company's own provider vouches for its people."""
    return bool(login.provider.app.settings.get("admits_everyone"))


class OutsideLoginAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        try:
            return super().get_app(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise Http404 from None

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """An address never leads into an account. Its owner connects the provider from inside."""
        if sociallogin.is_existing or sociallogin.state.get("process") == "connect":
            return
        for address in sociallogin.email_addresses:
            taken = EmailAddress.objects.filter(email__iexact=address.email, verified=True)
            if address.verified and taken.exists():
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


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    """Asks for a name alone, since everyone sees it. The address is the provider's."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        describe_name_field(self.fields["username"])
        del self.fields["email"]
        self.initial["username"] = self.initial["username"].partition("@")[0]
