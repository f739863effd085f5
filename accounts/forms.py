"""Where our rules differ from django-allauth's."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.utils import get_next_redirect_url
from allauth.core import context
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django.core.validators import MaxLengthValidator, MinLengthValidator
from django.forms import CharField, Field, HiddenInput, TextInput
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import selectors
from accounts.services import notices

# Where someone was going when they forgot their password. allauth would follow a `next` as soon as
# it has sent the link.
DESTINATION = "then"


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # allauth's field is no longer than a name.
        box = TextInput({"autocomplete": "username", "autocapitalize": "none"})
        self.fields["login"] = CharField(label=_("Name or e-mail"), max_length=254, widget=box)
        if self.request and (destination := get_next_redirect_url(self.request)):
            reset = reverse("account_reset_password", query={DESTINATION: destination})
            link = format_html('<a href="{}">{}</a>', reset, _("Forgot your password?"))
            self.fields["password"].help_text = link

    def user_credentials(self) -> dict[str, str]:
        """A player is found by any spelling of a name, a withdrawn name, or a verified address."""
        typed = self.cleaned_data["login"]
        player = (selectors.holder_of_address if "@" in typed else selectors.holder_of_name)(typed)
        self.former_holder = None if player else selectors.former_holder_of_name(typed)
        name = str(player or self.former_holder or typed)
        return dict(super().user_credentials(), username=name, typed=typed)

    def login(self, *args: Any, **kwargs: Any) -> Any:
        # Only now that the password is right, or anyone could learn the new name from the old.
        if self.user == self.former_holder:
            notices.tell_of_new_name(self.user, self.cleaned_data["login"])
        return super().login(*args, **kwargs)


def describe_name_field(name: Field) -> None:
    name.label = _("Name")
    name.help_text = _("Up to 24 characters, in any script. Everyone sees it.")
    # Length is judged once the name has been normalised.
    lengths = (MinLengthValidator, MaxLengthValidator)
    name.validators = [check for check in name.validators if not isinstance(check, lengths)]


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        describe_name_field(self.fields["username"])
        email = self.fields["email"]
        email.label = _("E-mail (optional)")
        email.help_text = _("Only for logging in, and for resetting your password.")


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        destination = context.request and context.request.GET.get(DESTINATION)
        self.fields[DESTINATION] = CharField(
            required=False, widget=HiddenInput, initial=destination
        )

    def clean_email(self) -> str:
        email: str = super().clean_email()
        holder = selectors.holder_of_address(email)
        self.users = [holder] if holder and holder.is_active else []
        return email


class ActivateTOTPForm(totp_forms.ActivateTOTPForm):  # type: ignore[misc]
    """Keeps its secret when the page is opened again, since the app may have scanned it already."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        session = context.request.session
        shown_before = session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown_before:
            self.secret = session[SECRET_SESSION_KEY] = shown_before
