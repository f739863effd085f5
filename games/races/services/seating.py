"""Coming into a race, leaving it, and what its host may do."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Protocol, TypeVar
from uuid import UUID

from django.db.models import Min
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts import names
from accounts.models import Player
from core.errors import Refusal
from games.races import aliases, errors
from games.races.models import COUNTDOWN, LATE_START, LOBBY_LIFETIME, Kind, Race, Racer, Role
from games.races.seats import Seat
from games.races.selectors import races
from games.races.services.locking import locked, note_change
from games.races.standings import Phase, Standings
from games.services import playing

PRESENCE_NOTED_EVERY = timedelta(seconds=5)


class HasAName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=HasAName)


def join(player: Player, race_id: UUID, now: datetime) -> None:
    with locked(race_id, now) as standings:
        take_seat(player, standings)


def take_seat(player: Player, standings: Standings) -> None:
    """The caller holds the race's lock. Taking a seat again changes nothing."""
    race, now = standings.race, standings.now
    if seat := standings.seat_of(player.pk):
        step_back_in(seat, race)
        return
    if not player.is_active or races.was_removed(player, race):
        raise errors.Removed(_("The host has removed you from this room."))
    if standings.is_full:
        raise errors.RaceFull(
            ngettext_lazy(
                "This race is full: it has %(most)d racer.",
                "This race is full: it has %(most)d racers.",
                "most",
            ),
            most=race.capacity,
        )
    if not standings.takes_newcomers:
        raise errors.TooLate(_("It is too late to join this race."))
    in_room = Racer.objects.filter(race__room=race.room, player=player)
    race.racers.create(
        player=player,
        alias=aliases.alias_for(player.pk, {row.alias for row in standings.rows}),
        # So that the host of a room stays its host in a rematch.
        joined_at=in_room.aggregate(first=Min("joined_at"))["first"] or now,
        seen_at=now,
    )
    note_change(race)
    if race.kind == Kind.QUICK and race.starts_at is None:
        _pair_off(standings)


def _pair_off(before: Standings) -> None:
    """A quick race starts with its second racer, unless the first has gone."""
    gone = [seat.id for seat in before.seats if seat.stepped_out or not seat.is_here(before.now)]
    Racer.objects.filter(pk__in=gone).delete()
    if len(before.seats) > len(gone):
        begin_countdown(before.race, before.now)


def begin_countdown(race: Race, now: datetime) -> None:
    note_change(race, starts_at=now + COUNTDOWN, closes_at=now + COUNTDOWN + LATE_START)


def leave(player: Player | None, race_id: UUID, now: datetime) -> None:
    """Before the cards are seen, the seat is given up. After, the game ends where it stands."""
    with locked(race_id, now) as standings:
        seat = standings.seat_of(player.pk if player else None)
        if seat is None or standings.phase == Phase.FINISHED:
            return
        if seat.session_id:
            playing.end_game(seat.session_id, now)
        elif standings.race.kind != Kind.FINAL:
            Racer.objects.filter(pk=seat.id).delete()
            _spare_the_last_racer(standings)
        note_change(standings.race)


def step_out(player: Player | None, race_id: UUID, now: datetime) -> None:
    """The racer's page has closed. It may be a reload, so the seat is theirs until the start."""
    with locked(race_id, now) as standings:
        race, seat = standings.race, standings.seat_of(player.pk if player else None)
        if seat is None or seat.stepped_out or not standings.is_undealt:
            return
        Racer.objects.filter(pk=seat.id).update(stepped_out=True)
        if now < race.closes_at and races.standings(race, now).lacks_a_rival:
            # Afresh, so that even a reload in the last second has time to come back.
            begin_countdown(race, now)
        else:
            note_change(race)


def step_back_in(seat: Seat, race: Race) -> None:
    """The caller holds the race's lock."""
    if seat.stepped_out:
        Racer.objects.filter(pk=seat.id).update(stepped_out=False)
        note_change(race)


def _spare_the_last_racer(before: Standings) -> None:
    """When one of two goes before any cards are dealt, the other is not left to race alone."""
    if before.race.starts_at and before.is_undealt and len(before.seats) <= 2:
        stop_countdown(before.race, before.now)


def stop_countdown(race: Race, now: datetime) -> None:
    """Whoever has stepped out has now left. The caller holds the race's lock."""
    race.racers.filter(role=Role.RACING, stepped_out=True).delete()
    if race.kind == Kind.ROOM:
        note_change(race, starts_at=None, closes_at=now + LOBBY_LIFETIME)
    else:
        # There may be another public lobby by now, which its page offers.
        note_change(race, starts_at=None, closes_at=now, settled_at=now)


def remove(host: Player | None, race_id: UUID, name: str, now: datetime) -> None:
    with locked(race_id, now) as standings:
        _require_host(host, standings)
        seat = seat_named(name, standings.rows)
        if seat.role == Role.REMOVED:
            return
        if seat == standings.host:
            raise Refusal(_("You cannot remove yourself. Leave the room instead."))
        if not standings.takes_newcomers:
            raise errors.TooLate(_("A racer can be removed only before the race begins."))
        Racer.objects.filter(pk=seat.id).update(role=Role.REMOVED)
        _spare_the_last_racer(standings)
        note_change(standings.race)


def set_rated(host: Player | None, race_id: UUID, now: datetime, *, rated: bool) -> None:
    with locked(race_id, now) as standings:
        _require_host(host, standings)
        if standings.race.rated == rated:
            return
        if standings.phase != Phase.WAITING:
            raise errors.TooLate(_("Whether a race is rated is fixed once Start is pressed."))
        note_change(standings.race, rated=rated)


def seat_named(name: str, seats: Iterable[Named]) -> Named:
    """Case and spacing do not matter."""
    wanted = _plain(name)
    for seat in seats:
        if _plain(seat.name) == wanted:
            return seat
    raise errors.NoSuchRacer(_("Nobody in this race has that name."))


def _plain(name: str) -> list[str]:
    return names.tidy(name).casefold().split()


def _require_host(player: Player | None, standings: Standings) -> None:
    if not (player and standings.host and standings.host.player_id == player.pk):
        raise errors.NotTheHost(_("Only the host of a room may do that."))


def arrive(player: Player, standings: Standings) -> Standings:
    """Notes that the player has the race open. Returns it afresh if they had been away."""
    seat, now = standings.seat_of(player.pk), standings.now
    if seat and seat.stepped_out:
        with locked(standings.race.id, now) as latest:
            step_back_in(seat, latest.race)
        standings = races.find(standings.race.id, now)
    if seat is None or not standings.waits_for(seat):
        return standings
    note_presence([seat], now)
    return standings if seat.is_here(now) else races.find(standings.race.id, now)


def note_presence(seats: Iterable[Seat], now: datetime) -> None:
    """For racers who are waited for, and whose pages are open. A move says as much."""
    due = [seat for seat in seats if now >= seat.heard_at + PRESENCE_NOTED_EVERY]
    if due:
        Racer.objects.filter(pk__in=[seat.id for seat in due]).update(seen_at=now)
    for race_id in {seat.race_id for seat in due if not seat.is_here(now)}:
        with locked(race_id, now) as standings:
            note_change(standings.race)
