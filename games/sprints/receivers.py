from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts import handlers
from accounts.models import Player
from accounts.signals import ban_changed
from games.sprints import selectors
from games.sprints.services import bests


@receiver(ban_changed)
def follow_ban(player: Player, **kwargs: Any) -> None:
    bests.follow_ban(player)


handlers.register(
    handlers.PlayerData(
        name="sprints",
        relations=("sprints.Run.player", "sprints.Best.player"),
        merge=lambda guest, account: bests.merge(guest, account, timezone.now()),
        export=selectors.each_exported_run,
    )
)
