"""What a members' site, and a site with a name, add to the account forms."""

from typing import Any

from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import adapter, forms
from accounts.community import joining
from accounts.community.selectors import site
from accounts.models import Player


class AccountAdapter(adapter.AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return joining.may_sign_up(request)

    def format_email_subject(self, subject: str) -> str:
        if site().is_named:
            return f"[{site().name}] {subject}"
        return str(super().format_email_subject(subject))

    def store_newcomer(self, request: HttpRequest, user: Player, form: Any) -> None:
        try:
            if not getattr(form, "is_vouched_for", False):
                user.membership = joining.membership_for(request)
        except joining.InvitationGone:
            messages.error(request, _("Your invitation has just run out. Ask for a new one."))
            raise ImmediateHttpResponse(redirect("account_login")) from None
        super().store_newcomer(request, user, form)


class SignupForm(forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        email = self.fields["email"]
        self.needs_domain = bool(context.request) and joining.needs_invitation(context.request)
        if self.needs_domain:
            email.label, email.required = "E-mail", True
            email.help_text = format_html("Your address at {}.", " or ".join(site().domains))

    def clean(self) -> Any:
        # Or anyone could try names to learn who is here.
        if self.needs_domain and self.has_error("email"):
            self.errors.pop("username", None)
        return super().clean()

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if self.needs_domain and not site().has_domain_of(email):
            raise ValidationError(_("With an address at another domain, you need an invitation."))
        return email
