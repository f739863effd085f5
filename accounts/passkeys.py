"""A passkey is a way in, beside the password. django-allauth would also make it a second step.

That would lock its owner out of every device that lacks it, so here the only second step is the
authenticator app.
"""

from collections.abc import Callable, Collection
from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn import forms as allauth
from allauth.mfa.webauthn.internal import auth
from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_ipv46_address
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from core.validators import validate_one_line

PASSKEY, APP = Authenticator.Type.WEBAUTHN, Authenticator.Type.TOTP
MOST_PASSKEYS = 10
UNREADABLE = _("That passkey could not be checked. Try again.")


def work_at(request: HttpRequest) -> bool:
    """Browsers tie a passkey to a host's name, and want HTTPS unless that name is localhost."""
    host = split_domain_port(request.get_host())[0]
    try:
        validate_ipv46_address(host.strip("[]"))
    except ValidationError:
        return request.is_secure() or f".{host}".endswith(".localhost")
    return False


def held_by(player: Player) -> QuerySet[Any]:
    held: QuerySet[Any] = Authenticator.objects.filter(user=player, type=PASSKEY).order_by("pk")
    return held


def is_enough_for(player: Player) -> bool:
    """Staff who have an app give its code however they log in."""
    return not (player.is_staff and Authenticator.objects.filter(user=player, type=APP).exists())


def would_rescue(player: Player) -> bool:
    """Whether forgetting their password would leave them with no way in of their own."""
    others = (player.emailaddress_set.filter(verified=True), held_by(player))  # type: ignore[attr-defined]
    return player.has_usable_password() and not any(each.exists() for each in others)


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def is_mfa_enabled(self, user: Player, types: Collection[str] | None = None) -> bool:
        # Asked about passkeys alone, allauth is listing the ways to confirm who one is.
        if types != [PASSKEY]:
            types = [kind for kind in types or Authenticator.Type if kind != PASSKEY]
        return bool(super().is_mfa_enabled(user, types))

    def get_public_key_credential_user_entity(self, user: Player) -> dict[str, Any]:
        return dict(super().get_public_key_credential_user_entity(user), name=user.username)

    def generate_authenticator_name(self, user: Player, type: str) -> str:
        return ""


class CredentialField(forms.JSONField):
    """What the browser made or signed."""

    widget = forms.HiddenInput

    def __init__(self, parse: Callable[[Any], object]) -> None:
        super().__init__()
        self.parse = parse

    def validate(self, value: Any) -> None:
        super().validate(value)
        try:
            self.parse(value)
        except Exception:
            # The parser raises whatever it runs into, and allauth catches only some of it.
            raise ValidationError(UNREADABLE) from None


class UseForm(allauth.LoginWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField(auth.parse_authentication_response)


class ConfirmForm(allauth.ReauthenticateWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField(auth.parse_authentication_response)


class AddForm(allauth.AddWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField(auth.parse_registration_response)
    name = forms.CharField(
        label=_("Name (optional)"),
        help_text=_("To tell it from your others, such as “My phone”."),
        required=False,
        max_length=40,
        validators=[validate_one_line],
    )

    def clean(self) -> dict[str, Any]:
        if "credential" in self.errors:
            # Its field is hidden, and so are its errors.
            raise ValidationError(UNREADABLE)
        if held_by(self.user).count() >= MOST_PASSKEYS:
            full = ngettext_lazy(
                "You have %(most)d passkey already. Remove one first.",
                "You have %(most)d passkeys already. Remove one first.",
                "most",
            )
            raise ValidationError(full, params={"most": MOST_PASSKEYS})
        try:
            cleaned: dict[str, Any] = super().clean()
        except ValidationError:
            raise ValidationError(UNREADABLE) from None
        return cleaned

    def save(self) -> None:
        """allauth's own step would make recovery codes too, which are for a second step."""
        sent = dict(auth.parse_registration_response(self.cleaned_data["credential"]))
        checked = {part: sent[part] for part in ("id", "rawId", "type", "response")}
        auth.WebAuthn.add(self.user, self.cleaned_data["name"], checked)


class NoSecondStepForm(allauth.AuthenticateWebAuthnForm):  # type: ignore[misc]
    """allauth takes a passkey in place of the app's code, even where its page offers none."""

    def clean_credential(self) -> None:
        raise ValidationError(_("Enter the code from your authenticator app."))
