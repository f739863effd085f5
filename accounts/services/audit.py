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
