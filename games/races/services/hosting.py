"""Opening a hosted room, and running its heats. A room's lock is taken before a heat's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from core import bulk_work
from games import teams
from games.engine.variants import Variant
from games.races import codes, errors
from games.races.models import LOBBY_LIFETIME, MOST_HEATS, HostedRoom, Kind, Member, Race, Racer
from games.races.selectors import hosted, races
from games.races.services import opening, seating
from games.races.services.locking import note_change
from games.races.standings import IN_FLIGHT, Phase, Standings
from games.services import playing

MOST_OPEN_ROOMS = 10
GAMES_ENDED_A_STEP = 25


def open_room(host: Player, variant: Variant, seed: str, now: datetime) -> HostedRoom:
    """With its first heat, whose id it shares."""
    with transaction.atomic():
        opening.lock_opener(host)
        if host.hosted_rooms.filter(closes_at__gt=now).count() >= MOST_OPEN_ROOMS:
            raise errors.TooManyRaces(
                ngettext_lazy(
                    "You are already hosting %(most)d room. Close it first.",
                    "You are already hosting %(most)d rooms. Close one of them first.",
                    "most",
                ),
                most=MOST_OPEN_ROOMS,
            )
        room = HostedRoom(id=uuid4(), host=host, opened_at=now, closes_at=now + LOBBY_LIFETIME)
        _save_with_a_code(room)
        _add_heat(room, variant, seed, now, id=room.id)
    return room


def _save_with_a_code(room: HostedRoom) -> None:
    room.code = codes.new_code()
    while HostedRoom.objects.filter(code=room.code).exists():
        room.code = codes.new_code()
    room.save(force_insert=True)


def _add_heat(room: HostedRoom, variant: Variant, seed: str, now: datetime, **more: Any) -> Race:
    deal = {"kind": Kind.HOSTED, "variant": variant.id, "seed": seed}
    return Race.objects.create(
        room=room.id, opened_at=now, closes_at=room.closes_at, **deal, **more
    )


@contextmanager
def locked_room(room_id: UUID) -> Iterator[HostedRoom]:
    with transaction.atomic():
        room = HostedRoom.objects.select_for_update(no_key=True).filter(pk=room_id).first()
        if room is None:
            raise errors.NoSuchRace
        yield room


@contextmanager
def as_host(player: Player | None, room_id: UUID) -> Iterator[HostedRoom]:
    with locked_room(room_id) as room:
        if player is None or room.host_id != player.pk:
            raise errors.NotTheHost(_("Only the host of a room may do that."))
        yield room


def note_room_change(room: HostedRoom, **fields: object) -> None:
    for name, value in fields.items():
        setattr(room, name, value)
    room.revision += 1
    room.save(update_fields=["revision", *fields])


def lock_latest_heat(room: HostedRoom) -> Race:
    return Race.objects.select_for_update(no_key=True).filter(room=room.id).latest("number")


def require_open(room: HostedRoom, now: datetime) -> None:
    if now >= room.closes_at:
        raise errors.TooLate(_("This room has closed."))


def has_begun(room: HostedRoom) -> bool:
    heats = Race.objects.filter(room=room.id)
    return heats.exclude(number=1, starts_at=None).exists()


def start(host: Player | None, room_id: UUID, now: datetime) -> None:
    """Begins the countdown of the heat that waits. Starting again changes nothing."""
    with as_host(host, room_id) as room:
        require_open(room, now)
        heat = lock_latest_heat(room)
        if heat.starts_at:
            return
        if heat.settled_at or heat.cancelled_at:
            raise errors.TooLate(_("This heat is over. Open the next one."))
        if not heat.racers.exists():
            raise errors.TooFewRacers(_("Nobody has joined yet."))
        seating.begin_countdown(heat, now)
        note_room_change(room, closes_at=now + LOBBY_LIFETIME)


def open_next_heat(
    host: Player | None, room_id: UUID, variant: Variant, seed: str, now: datetime
) -> None:
    """Seats everyone in it. If a heat waits already, that one is given the variant."""
    with as_host(host, room_id) as room:
        require_open(room, now)
        last = races.standings(lock_latest_heat(room), now)
        if last.phase == Phase.WAITING:
            if last.race.variant != variant.id:
                note_change(last.race, variant=variant.id, seed=seed)
            return
        if last.phase != Phase.FINISHED:
            raise errors.NotOver(_("The next heat comes after this one. You can end it now."))
        if last.race.number >= MOST_HEATS:
            raise errors.TooManyRaces(
                ngettext_lazy(
                    "A room has %(most)d heat at most.",
                    "A room has %(most)d heats at most.",
                    "most",
                ),
                most=MOST_HEATS,
            )
        # Those whose time ran out are in the table only once that is stored.
        for seat in last.games_to_end():
            if seat.session_id:
                playing.end_game(seat.session_id, now)
        note_room_change(room, closes_at=now + LOBBY_LIFETIME)
        heat = _add_heat(room, variant, seed, now, number=last.race.number + 1)
        Racer.objects.bulk_create(
            Racer(race=heat, player_id=each.player_id, alias=each.alias, joined_at=now, seen_at=now)
            for each in hosted.people_in(room_id)
            if each.player_id and not each.is_removed
        )
        note_change(last.race, rematch=heat, closes_at=_no_more_cards(last.race, now))


def _no_more_cards(heat: Race, now: datetime) -> datetime:
    # Cards are dealt under the heat's lock, so none can be on their way.
    return min(heat.closes_at, now - IN_FLIGHT)


def end_heat(host: Player | None, room_id: UUID, now: datetime) -> None:
    """Its games end where they stand. In the countdown, it goes back to waiting."""
    with as_host(host, room_id) as room:
        stopped = _stop_dealing(room, now)
    _end_games(stopped, now)


def close(host: Player | None, room_id: UUID, now: datetime) -> None:
    """For good. Its code expires, and its table is the result."""
    with as_host(host, room_id) as room:
        stopped = shut(room, now)
    _end_games(stopped, now)


def shut(room: HostedRoom, now: datetime) -> Standings:
    """The caller holds its lock. Games in progress go on."""
    note_room_change(room, closes_at=min(room.closes_at, now))
    stopped = _stop_dealing(room, now)
    note_change(stopped.race, closes_at=min(stopped.race.closes_at, now))
    return stopped


def _stop_dealing(room: HostedRoom, now: datetime) -> Standings:
    standings = races.standings(lock_latest_heat(room), now)
    if standings.phase == Phase.COUNTING:
        note_change(standings.race, starts_at=None, closes_at=room.closes_at)
    elif standings.phase == Phase.RUNNING:
        note_change(standings.race, closes_at=_no_more_cards(standings.race, now))
    return standings


def _end_games(heat: Standings, now: datetime) -> None:
    games = [row.session_id for row in heat.rows if row.session_id and row.is_playing]
    for first in range(0, len(games), GAMES_ENDED_A_STEP):
        with bulk_work.step():
            for session_id in games[first : first + GAMES_ENDED_A_STEP]:
                playing.end_game(session_id, now)


def configure(host: Player | None, room_id: UUID, now: datetime, **wish: Any) -> None:
    """Takes any of `is_locked`, `made_up_names`, `picks_teams` and `teams`."""
    with as_host(host, room_id) as room:
        # A name may have to come off the lasting page.
        if wish.keys() - {"made_up_names"}:
            require_open(room, now)
        if wish.get("teams", room.teams) != room.teams:
            if has_begun(room):
                raise errors.TooLate(_("Teams are fixed once the first heat has started."))
            _regroup(room, wish["teams"], keeps=wish.get("picks_teams", room.picks_teams))
        note_room_change(room, **wish)


def _regroup(room: HostedRoom, names: Sequence[str], *, keeps: bool) -> None:
    """Deals everyone afresh. Where players pick, they stay in a team that is still there."""
    members = list(room.members.order_by("is_removed", "pk"))
    for member in members:
        was = None if member.team is None else room.teams[member.team]
        member.team = names.index(was) if keeps and was and was in names else None
    for member in members:
        if member.team is None:
            member.team = teams.smallest(names, (each.team for each in members))
    for team in {member.team for member in members}:
        Member.objects.filter(pk__in=[m.pk for m in members if m.team == team]).update(team=team)


def forget_closed_rooms(before: datetime) -> None:
    """Frees their codes, and deletes those in which nobody played."""
    for room in HostedRoom.objects.filter(code__isnull=False, closes_at__lt=before):
        heats = Race.objects.filter(room=room.id)
        with bulk_work.step():
            if heats.filter(starts_at__isnull=False).exists():
                HostedRoom.objects.filter(pk=room.pk).update(code=None)
            else:
                heats.delete()
                room.delete()
