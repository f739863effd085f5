from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts import handlers, names
from accounts.models import Player
from accounts.signals import ban_changed
from games.races import aliases
from games.races.models import Racer
from games.races.selectors import history
from games.races.services import players


@receiver(ban_changed)
def follow_ban(player: Player, **kwargs: Any) -> None:
    players.follow_ban(player)


handlers.register(
    handlers.PlayerData(
        name="races",
        relations=("races.Racer.player",),
        merge=players.merge_seats,
        export=history.each_exported_seat,
        erase=players.announce_change_of,
        active_since=lambda since: Q(
            pk__in=Racer.objects.filter(seen_at__gte=since, role="racing").values("player")
        ),
    )
)


names.keep_for_guests(map(aliases.name_of, range(aliases.COUNT)))
