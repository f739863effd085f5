"""Where our rules differ from django-allauth's."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url
from allauth.core import context
from django.core.validators import MaxLengthValidator, MinLengthValidator
from django.forms import CharField, Field, HiddenInput
from django.urls import reverse
from django.utils.html import format_html

from accounts import names
from accounts.models import Player
from accounts.services import notices

# Where someone was going when they forgot their password. allauth would follow a `next` as soon as
# it has sent the link.
DESTINATION = "then"


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Name"
        self.withdrawn_name = ""
        if self.request and (destination := get_next_redirect_url(self.request)):
            reset = reverse("account_reset_password", query={DESTINATION: destination})
            link = format_html('<a href="{}">Forgot your password?</a>', reset)
            self.fields["password"].help_text = link

    def clean_login(self) -> str:
        """Finds the player by any case and accents, and by a name that a moderator withdrew."""
        typed: str = super().clean_login()
        key = names.keys(typed)["name_key"]
        if player := Player.objects.filter(name_key=key).first():
            return str(player)
        if player := Player.objects.filter(withdrawn_names__key=key).first():
            self.withdrawn_name = typed
        return str(player or typed)

    def login(self, *args: Any, **kwargs: Any) -> Any:
        # Only now that the password is right, or anyone could learn the new name from the old.
        if self.withdrawn_name:
            notices.tell_of_new_name(self.user, self.withdrawn_name)
        return super().login(*args, **kwargs)


def describe_name_field(name: Field) -> None:
    name.label, name.help_text = "Name", "3 to 24 characters, in any script. Everyone sees it."
    # Length is judged once the name has been normalised.
    lengths = (MinLengthValidator, MaxLengthValidator)
    name.validators = [check for check in name.validators if not isinstance(check, lengths)]


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        describe_name_field(self.fields["username"])
        email = self.fields["email"]
        email.label, email.help_text = "E-mail (optional)", "Only for resetting your password."


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        destination = context.request and context.request.GET.get(DESTINATION)
        self.fields[DESTINATION] = CharField(
            required=False, widget=HiddenInput, initial=destination
        )

    def clean_email(self) -> str:
        """An address that was never verified may be a stranger's."""
        email: str = super().clean_email()
        verified = EmailAddress.objects.filter(email__iexact=email, verified=True)
        self.users = [address.user for address in verified if address.user.is_active]
        return email
