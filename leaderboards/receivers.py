from typing import Any

from django.dispatch import receiver

from accounts import handlers
from games import signals
from games.models import Challenge, GameSession
from leaderboards import selectors, services


@receiver(signals.game_finished)
def record_result(session: GameSession, **kwargs: Any) -> None:
    services.record_result(session)


@receiver(signals.challenge_closed)
def close_board(challenge: Challenge, **kwargs: Any) -> None:
    services.close_board(challenge)


handlers.register(
    handlers.PlayerData(
        name="results",
        relations=("leaderboards.Entry.player",),
        merge=services.merge_results,
        export=selectors.exported_results,
    )
)
