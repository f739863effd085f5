from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts import handlers, names
from accounts.models import Player
from accounts.signals import ban_changed
from games.races import aliases
from games.races.models import HostedRoom, Member, Racer
from games.races.selectors import history, hosted
from games.races.services import members, players


@receiver(ban_changed)
def follow_ban(player: Player, **kwargs: Any) -> None:
    members.follow_ban(player)
    players.follow_ban(player)


# Before the races, since a room's lock is taken before a heat's.
handlers.register(
    handlers.PlayerData(
        name="hosted_rooms",
        relations=("races.Member.player", "races.HostedRoom.host"),
        merge=members.merge_places,
        export=hosted.exported_rooms,
        # First while their games are still there, and again for a room that they joined meanwhile.
        erase_in_steps=members.erase_places,
        erase=members.erase_places,
        active_since=lambda since: (
            Q(
                pk__in=Member.objects.filter(joined_at__gte=since)
                .exclude(player=None)
                .values("player")
            )
            | Q(
                pk__in=HostedRoom.objects.filter(opened_at__gte=since)
                .exclude(host=None)
                .values("host")
            )
        ),
    )
)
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


names.keep_for_guests(aliases.in_every_language)
