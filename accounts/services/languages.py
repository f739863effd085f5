from accounts.models import Player


def choose(player: Player, language: str, *, seen: str) -> None:
    """A blank language follows the browser."""
    _store(player, language=language, seen_language=seen)


def note_seen(player: Player, seen: str) -> None:
    if seen != player.seen_language:
        _store(player, seen_language=seen)


def _store(player: Player, **fields: str) -> None:
    # Not save(), which would write back the rest of a row that may have changed.
    Player.objects.filter(pk=player.pk).update(**fields)
    vars(player).update(fields)
