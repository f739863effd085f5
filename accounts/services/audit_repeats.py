"""Telling a form that was sent twice from a new request, by what the audit log holds."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from accounts.services import audit

# Long enough for a second click on a slow server.
REPEAT_WINDOW = timedelta(seconds=30)


def just_recorded(actor: Player, **fields: object) -> bool:
    """Whether the actor's latest audit record has these fields, and is only seconds old."""
    latest = actor.audited_actions.order_by("-pk").first()
    if latest is None or timezone.now() - latest.at > REPEAT_WINDOW:
        return False
    return all(getattr(latest, name) == str(value) for name, value in fields.items())


def record_once(actor: Player, action: str, subject: object, reason: str) -> None:
    """For work that leaves no other sign of having been done. Hold a lock on the subject."""
    if not just_recorded(actor, action=action, subject=subject, reason=reason):
        audit.record(actor, action, subject, reason)
