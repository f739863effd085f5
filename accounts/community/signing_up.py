"""What a members' site, and a site with a name, add to the account forms."""

from typing import Any

from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts import adapter, forms, selectors
from accounts.community import joining
from accounts.community.selectors import site
from accounts.community.services import members
from accounts.models import Player
from core.formats import listed


class AccountAdapter(adapter.AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        joining.tell_if_invitation_ran_out(request)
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
            raise ImmediateHttpResponse(redirect("account_login")) from None
        if form.is_from_a_stranger and user.membership == Player.Membership.APPLICANT:
            members.set_name_aside(user)
        super().store_newcomer(request, user, form)


class StrangersName:
    """For sign-up forms. Whoever has yet to verify an address learns nothing of who is here."""

    is_from_a_stranger = False

    def clean_username(self: Any) -> str:
        check = selectors.allowed_name if self.is_from_a_stranger else selectors.available_name
        return check(self.cleaned_data["username"])


class SignupForm(StrangersName, forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        email = self.fields["email"]
        request = context.request
        self.is_from_a_stranger = bool(request) and joining.needs_invitation(request)
        if self.is_from_a_stranger:
            email.label, email.required = _("E-mail"), True
            email.help_text = _("Your address at %(domains)s.") % {
                "domains": listed(site().domains, either=True)
            }

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if self.is_from_a_stranger and not site().has_domain_of(email):
            raise ValidationError(_("With an address at another domain, you need an invitation."))
        return email
