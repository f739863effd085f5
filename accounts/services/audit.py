from accounts.models import AuditRecord, Player


def record(
    actor: Player, action: str, subject: object, reason: str, player: Player | None = None
) -> None:
    """A player goes in `player`, never in the text, so that erasing them erases the name."""
    AuditRecord.objects.create(
        actor=actor, action=action, subject=str(subject), reason=reason, player=player
    )
