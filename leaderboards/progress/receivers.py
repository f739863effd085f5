from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts import handlers
from accounts.models import Player
from core.bulk_work import in_pages
from games.models import GameSession
from games.signals import daily_judged
from leaderboards.progress.models import Told
from leaderboards.progress.selectors.badges import badges
from leaderboards.progress.selectors.careers import career
from leaderboards.progress.services import players


@receiver(daily_judged)
def work_out_career_again(session: GameSession, **kwargs: Any) -> None:
    players.drop_checkpoint(session.player_id)


def exported_progress(player: Player) -> dict[str, Any]:
    now = timezone.now()
    return {
        "streaks": career(player, now).dump()["runs"],
        "badges": badges(player, now),
        "drills": in_pages(
            player.drills.order_by("at").values("variant", "pattern", "at", "median_ms")
        ),
        "last_told": Told.objects.filter(player=player)
        .values("final_ranks_of", "overtaken_at", "badges")
        .first(),
    }


handlers.register(
    handlers.PlayerData(
        name="progress",
        relations=("progress.Checkpoint.player", "progress.Told.player", "progress.Drill.player"),
        merge=players.merge,
        export=exported_progress,
    )
)
