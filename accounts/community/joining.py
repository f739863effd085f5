"""What a request has to show for itself at sign-up, on a site that is for members."""

from django.http import HttpRequest
from django.utils import timezone

from accounts.community import selectors
from accounts.community.services import members
from accounts.models import Player

# The session's key for the secret of the invitation that this browser opened.
INVITATION = "site_invitation"


class InvitationGone(Exception):
    """It ran out between the form's check and the saving of the account."""


def needs_invitation(request: HttpRequest) -> bool:
    secret = request.session.get(INVITATION, "")
    is_closed = selectors.site().members_only
    return bool(is_closed and not selectors.open_invitation(secret, timezone.now()))


def may_sign_up(request: HttpRequest) -> bool:
    return not needs_invitation(request) or bool(selectors.site().domains)


def membership_for(request: HttpRequest) -> Player.Membership:
    """This spends the invitation, so call it in the transaction that saves the account."""
    site = selectors.stored_site()
    if not site.members_only:
        return Player.Membership.MEMBER
    if members.use_invitation(request.session.get(INVITATION, ""), timezone.now()):
        return Player.Membership.MEMBER
    if not site.domains:
        raise InvitationGone
    return Player.Membership.APPLICANT
