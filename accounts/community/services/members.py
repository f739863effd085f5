"""Inviting, admitting and removing. Membership counts only while the site is for members."""

import secrets
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import F, Q

from accounts import names, signals
from accounts.community import audit_actions, selectors
from accounts.community.models import Invitation
from accounts.models import Notice, Player
from accounts.services import audit, notices, players
from accounts.services.moderation import require_authority
from core.errors import Refusal

USUAL_DAYS = 14
MEMBER, APPLICANT, REMOVED = Player.Membership


@transaction.atomic
def invite(
    actor: Player | None, now: datetime, label: str, days: int | None, most_uses: int | None
) -> Invitation:
    expires_at = now + timedelta(days=days) if days else None
    invitation = Invitation.objects.create(
        label=label, made_at=now, expires_at=expires_at, most_uses=most_uses
    )
    audit.record(actor, audit_actions.INVITED, label or invitation.pk, days=days, limit=most_uses)
    return invitation


@transaction.atomic
def revoke(actor: Player, invitation: Invitation, now: datetime) -> None:
    if Invitation.objects.filter(pk=invitation.pk, revoked_at=None).update(revoked_at=now):
        name = invitation.label or invitation.pk
        audit.record(actor, audit_actions.REVOKED_INVITATION, name, uses=invitation.uses)


def use_invitation(secret: str, now: datetime) -> bool:
    """Call it in the transaction that admits someone. Of two who want its last use, one gets it."""
    usable = Invitation.objects.filter(
        Q(expires_at=None) | Q(expires_at__gt=now),
        Q(most_uses=None) | Q(uses__lt=F("most_uses")),
        secret=secret,
        revoked_at=None,
    )
    return bool(usable.update(uses=F("uses") + 1))


def set_name_aside(applicant: Player) -> None:
    """Before their first save. Free or not, the name waits, so signing up shows nothing of it."""
    applicant.wanted_name, digits = str(applicant), f"-{secrets.randbelow(1_000_000):06}"
    applicant.username = applicant.wanted_name[: names.LONGEST - len(digits)] + digits


def _give_wanted_name(member: Player) -> None:
    if wanted := member.wanted_name:
        try:
            players.rename(member, wanted)
        except Refusal:
            Player.objects.filter(pk=member.pk).update(wanted_name="")
            notices.leave(member, Notice.Code.NAME_NOT_FREE, wanted=wanted)


@transaction.atomic
def admit_by_invitation(player: Player, secret: str, now: datetime) -> None:
    """Never someone who was removed, who may well still have the link."""
    applicant = Player.objects.filter(pk=player.pk, membership=APPLICANT)
    if applicant.select_for_update(no_key=True) and use_invitation(secret, now):
        applicant.update(membership=MEMBER)
        _give_wanted_name(player)


def admit_by_address(player: Player) -> bool:
    if player.membership != APPLICANT:
        return False
    verified = EmailAddress.objects.filter(user=player, verified=True)
    if not any(selectors.site().has_domain_of(address.email) for address in verified):
        return False
    with transaction.atomic():
        if Player.objects.filter(pk=player.pk, membership=APPLICANT).update(membership=MEMBER):
            _give_wanted_name(player)
    return True


@transaction.atomic
def admit(actor: Player, player: Player, reason: str) -> None:
    if Player.objects.filter(pk=player.pk).exclude(membership=MEMBER).update(membership=MEMBER):
        _give_wanted_name(player)
        audit.record(actor, audit_actions.ADMITTED, reason=reason, player=player)


@transaction.atomic
def remove(actor: Player, player: Player, reason: str) -> None:
    require_authority(actor, player)
    if Player.objects.filter(pk=player.pk).exclude(membership=REMOVED).update(membership=REMOVED):
        players.end_logins(player)
        signals.member_removed.send(Player, player=player)
        audit.record(actor, audit_actions.REMOVED, reason=reason, player=player)
