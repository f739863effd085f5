from accounts.models import AuditRecord, Player


def record(
    actor: Player | None, action: str, subject: object, reason: str, player: Player | None = None
) -> None:
    """A player goes in `player`, never in the text, so that erasing them erases the name."""
    AuditRecord.objects.create(
        actor=actor,
        former_actor="" if actor else "(the command line)",
        action=action,
        subject=str(subject),
        reason=reason,
        player=player,
    )


def record_once(actor: Player, action: str, subject: object, reason: str) -> None:
    """For work that leaves no other sign of having been done. Hold a lock on the subject."""
    if not actor.just_recorded(action=action, subject=subject, reason=reason):
        record(actor, action, subject, reason)
