from typing import Any

from django.conf import settings
from django.utils import translation

from accounts.audit_actions import Action
from accounts.models import AuditRecord, Player


def record(
    actor: Player | None,
    action: Action,
    subject: object = "",
    reason: str = "",
    player: Player | None = None,
    **data: object,
) -> None:
    """A player goes in `player`, never in the text, so that erasing them erases the name."""
    AuditRecord.objects.create(
        actor=actor,
        action=action.code,
        subject=_in_english(subject),
        reason=reason,
        player=player,
        data=data,
    )


def _in_english(subject: object) -> str:
    """The log is read in the admin, whatever the language of whoever acted."""
    with translation.override(settings.LANGUAGE_CODE):
        return str(subject)


def record_once(
    actor: Player, action: Action, subject: object, reason: str = "", **data: Any
) -> None:
    """For work that leaves no other sign of having been done. Hold a lock on the subject."""
    if not actor.just_recorded(
        action=action.code, subject=_in_english(subject), reason=reason, data=data
    ):
        record(actor, action, subject, reason, **data)
