from django.db import transaction

from accounts.models import Player
from accounts.signals import language_chosen


def choose(player: Player, language: str, *, seen: str) -> None:
    """A blank language follows the browser."""
    _store(player, language=language, seen_language=seen)


@transaction.atomic
def choose_in_browser(player: Player, browser: str | None, language: str, *, seen: str) -> None:
    """A guest's choice is kept in their cookie."""
    choose(player, "" if player.is_guest else language, seen=seen)
    language_chosen.send(Player, player=player, browser=browser or "", language=seen)


def note_seen(player: Player, seen: str) -> None:
    if seen != player.seen_language:
        _store(player, seen_language=seen)


def _store(player: Player, **fields: str) -> None:
    # Not save(), which would write back the rest of a row that may have changed.
    Player.objects.filter(pk=player.pk).update(**fields)
    vars(player).update(fields)
