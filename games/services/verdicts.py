"""Telling a player what a moderator made of their daily or their race."""

from accounts.models import Notice, Player
from accounts.services import notices
from games.models import VERDICTS_THAT_BAR, Verdict


def tell_player(
    player: Player, was: str, verdict: Verdict, codes: tuple[Notice.Code, Notice.Code], **game: str
) -> None:
    """`codes` are for disqualified and for restored. A game that counted all along is no news."""
    is_disqualified = verdict == Verdict.DISQUALIFIED
    if is_disqualified or was in VERDICTS_THAT_BAR:
        # An earlier verdict that they have not read is no longer true.
        same_game = {f"data__{key}": value for key, value in game.items()}
        player.notices.filter(code__in=codes, **same_game).delete()
        notices.leave(player, codes[0] if is_disqualified else codes[1], **game)
