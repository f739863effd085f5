"""Deleting a player's games."""

from accounts.models import Player
from core import bulk_work
from games.models import GameSession
from games.selectors.sessions import in_batches

ACTIONS_A_STEP = 600


def erase_games(player: Player) -> None:
    """Leaves games in progress to go with the player, since they may yet make a result."""
    for batch in in_batches(player.sessions.exclude(finished_at=None), ACTIONS_A_STEP):
        with bulk_work.step():
            GameSession.objects.filter(pk__in=batch).delete()
