"""What a request has to show for itself at sign-up, on a site that is for members."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.community import selectors
from accounts.community.services import members
from accounts.models import Player

# The session's key for the secret of the invitation that this browser opened.
INVITATION = "site_invitation"
# By the invitation's state.
RAN_OUT = {
    "expired": _("Your invitation has expired. Ask for a new one."),
    "revoked": _("Your invitation has been withdrawn. Ask for a new one."),
    "used up": _("As many people have joined by your invitation as it allows. Ask for a new one."),
}


class InvitationGone(Exception):
    """It ran out between the form's check and the saving of the account."""


def needs_invitation(request: HttpRequest) -> bool:
    secret = request.session.get(INVITATION, "")
    is_closed = selectors.site().members_only
    return bool(is_closed and not selectors.open_invitation(secret, timezone.now()))


def tell_if_invitation_ran_out(request: HttpRequest) -> None:
    """It was open when this browser followed it. They are told once."""
    found = selectors.invitation_with(request.session.get(INVITATION, ""))
    if (
        found
        and selectors.site().members_only
        and (why := RAN_OUT.get(found.state(timezone.now())))
    ):
        messages.warning(request, why)
        del request.session[INVITATION]


def may_sign_up(request: HttpRequest) -> bool:
    return not needs_invitation(request) or bool(selectors.site().domains)


def membership_for(request: HttpRequest) -> Player.Membership:
    """This spends the invitation, so call it in the transaction that saves the account."""
    site = selectors.stored_site()
    if not site.members_only:
        return Player.Membership.MEMBER
    if members.use_invitation(request.session.get(INVITATION, ""), timezone.now()):
        return Player.Membership.MEMBER
    tell_if_invitation_ran_out(request)
    if not site.domains:
        raise InvitationGone
    return Player.Membership.APPLICANT
