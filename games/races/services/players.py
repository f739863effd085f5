"""What becomes of a player's seats when they log in, are banned or are erased."""

from django.utils import timezone

from accounts.models import Notice, Player
from accounts.services import notices
from games.races.models import Racer, Role
from games.races.selectors.races import open_races_of
from games.races.services import settling
from games.races.services.locking import locked, note_outside_change
from games.services import playing


def merge_seats(guest: Player, account: Player) -> None:
    # First, since this takes the open races' locks.
    announce_change_of(guest)
    own = account.seats.filter(role=Role.RACING)
    for seat in guest.seats.filter(role=Role.RACING, race__in=own.values("race")):
        _keep_one(seat, own.get(race=seat.race_id))
    # The host turned out the guest, and has let the account stay.
    guest.seats.filter(role=Role.REMOVED, race__room__in=own.values("race__room")).delete()
    guest.seats.update(player=account)


def _keep_one(as_guest: Racer, own: Racer) -> None:
    if as_guest.session_id is None:
        as_guest.delete()
    elif own.session_id is None:
        own.delete()
    else:
        playing.end_game(as_guest.session_id, timezone.now())
        Racer.objects.filter(pk=as_guest.pk).update(role=Role.SUPERSEDED)
        notices.leave(own.player, Notice.Code.RACE_SET_ASIDE, race=str(own.race_id))


def announce_change_of(player: Player) -> None:
    note_outside_change(open_races_of(player))


def follow_ban(player: Player) -> None:
    """Whoever was banned when a race's places were stored gets theirs with the unban."""
    announce_change_of(player)
    unplaced = player.seats.filter(
        role=Role.RACING, player__is_active=True, place=None, place_if_restored__isnull=False
    )
    for race_id in unplaced.order_by("race").values_list("race", flat=True):
        with locked(race_id, timezone.now()) as standings:
            settling.store_places(standings)
