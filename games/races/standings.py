"""How a race stands, worked out from its rows and the time. Nothing here reads or writes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from django.utils.functional import cached_property

from games import days
from games.models import Status
from games.races.models import LATEST_CLOCK_START, TIME_LIMIT, Kind, Race, Role
from games.races.seats import AWAY_AFTER, Seat

# A move is timed as it arrives and stored a moment later, so a place waits this long for one.
IN_FLIGHT = timedelta(seconds=2)
MILLISECOND = timedelta(milliseconds=1)


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTING = "counting"
    RUNNING = "running"
    FINISHED = "finished"


class State(StrEnum):
    """Of one racer."""

    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    ENDED = "ended"
    # Never came for their cards.
    ABSENT = "absent"


@dataclass(frozen=True)
class Placing:
    """One racer, as everyone may see them."""

    seat: Seat
    state: State
    cleared: int
    score_ms: int | None = None
    # Among those who have finished so far.
    rank: int | None = None
    # The same, once nobody can change it.
    place: int | None = None


@dataclass(frozen=True)
class Standings:
    race: Race
    # Every row, in the order of joining, with those that are not shown.
    rows: list[Seat]
    now: datetime
    # By player: the room's earlier races that they won.
    earlier_wins: Mapping[int, int] = field(default_factory=dict)

    @cached_property
    def seats(self) -> list[Seat]:
        shown = (Role.RACING, Role.RECORDING)
        return [self._in_time(row) for row in self.rows if row.role in shown and row.is_active]

    def seat_of(self, player_id: int | None) -> Seat | None:
        own = (seat for seat in self.seats if seat.player_id == player_id)
        return next((seat for seat in own if not seat.is_recording), None)

    def placing_of(self, player_id: int | None) -> Placing | None:
        seat = self.seat_of(player_id)
        return next((placing for placing in self.placings if placing.seat is seat), None)

    def has_removed(self, player_id: int | None) -> bool:
        return any(row.player_id == player_id and row.role == Role.REMOVED for row in self.rows)

    @property
    def host(self) -> Seat | None:
        return self.seats[0] if self.seats and self.race.kind == Kind.ROOM else None

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.race.capacity

    @cached_property
    def phase(self) -> Phase:
        race = self.race
        if race.cancelled_at or race.settled_at:
            return Phase.FINISHED
        if race.starts_at is None:
            return Phase.WAITING if self.now < race.closes_at else Phase.FINISHED
        if self.now < race.starts_at:
            return Phase.COUNTING
        return Phase.RUNNING if self._open_seats or self._awaits_newcomers else Phase.FINISHED

    @property
    def is_lobby(self) -> bool:
        return self.race.is_live and self.phase == Phase.WAITING

    @property
    def hands_out_cards(self) -> bool:
        has_begun = self.phase == Phase.RUNNING or not self.race.is_live
        return has_begun and self.phase != Phase.FINISHED and self.now < self.race.closes_at

    @property
    def takes_newcomers(self) -> bool:
        if self.race.kind == Kind.CHALLENGE:
            return self.hands_out_cards
        is_open = self.race.kind in (Kind.ROOM, Kind.QUICK)
        return is_open and self.phase in (Phase.WAITING, Phase.COUNTING)

    @property
    def is_rated(self) -> bool:
        """Before Start, the race's setting. After it, two of the racers must also have accounts."""
        accounts = sum(seat.username is not None for seat in self.seats)
        return self.race.rated and (self.race.starts_at is None or accounts > 1)

    @property
    def public_seed(self) -> str | None:
        """Only once every game is over for good: in a cancelled race, not until it is settled."""
        race = self.race
        is_over = race.settled_at or (self.phase == Phase.FINISHED and not race.cancelled_at)
        return race.seed if race.starts_at and is_over else None

    @cached_property
    def placings(self) -> list[Placing]:
        return [self._placing(seat) for seat in self.seats]

    @property
    def field_size(self) -> int:
        return max(self.race.field_size, sum(seat.session_id is not None for seat in self.seats))

    def wins_of(self, placing: Placing) -> int:
        """In this room, with this race."""
        wins_here = placing.place == 1 and placing.seat.won and self.field_size > 1
        return self.earlier_wins.get(placing.seat.player_id, 0) + wins_here

    @property
    def last_racer(self) -> Seat | None:
        """The one still playing, when everyone else is ahead for good. The order is then known."""
        if len(self._open_seats) != 1 or not (self._finished and self._open_seats[0].session_id):
            return None
        is_known = all(self.now >= self._beatable_until(seat) for seat in self._finished)
        return self._open_seats[0] if is_known else None

    def games_to_end(self) -> list[Seat]:
        """Those that are out of time, cancelled or no longer shown, and not yet stored as over."""
        playing = [row for row in self.rows if row.is_playing]
        return [row for row in playing if self.race.cancelled_at or row not in self.seats]

    def rank_of(self, finisher: Seat) -> int:
        return 1 + sum(other.rank_key < finisher.rank_key for other in self._finished)

    def next_change(self) -> datetime | None:
        """When time alone may next change what is shown."""
        return min((time for time in self._moments() if time > self.now), default=None)

    def _moments(self) -> Iterator[datetime]:
        race = self.race
        if self.phase == Phase.FINISHED:
            return
        yield from (race.starts_at or race.closes_at, race.closes_at, race.closes_at + IN_FLIGHT)
        yield from (self._last_moment(seat) + IN_FLIGHT for seat in self._open_seats)
        yield from map(self._beatable_until, self._finished)
        for seat in self.seats:
            if race.starts_at is None:
                yield seat.seen_at + AWAY_AFTER
            elif seat.is_recording:
                yield from (race.starts_at + at_ms * MILLISECOND for at_ms, _ in seat.pace or [])

    def _in_time(self, row: Seat) -> Seat:
        """A game past its time limit is over, whether or not anything has stored that yet."""
        if row.started_at is None or row.score_ms is not None:
            return row
        if self.now < row.started_at + TIME_LIMIT + IN_FLIGHT:
            return row
        score_ms = TIME_LIMIT // MILLISECOND + row.penalty_ms
        return row._replace(status=Status.ENDED, score_ms=score_ms)

    @cached_property
    def _finished(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.score_ms is not None]

    @cached_property
    def _open_seats(self) -> list[Seat]:
        """Those who are playing, or may yet come for their cards."""
        may_come = self.now < self.race.closes_at + IN_FLIGHT
        return [s for s in self.seats if s.score_ms is None and (s.session_id or may_come)]

    @property
    def _awaits_newcomers(self) -> bool:
        is_open = self.now < self.race.closes_at + IN_FLIGHT
        return is_open and not (self.race.is_live or self.is_full)

    def _last_moment(self, seat: Seat) -> datetime:
        return seat.started_at + TIME_LIMIT if seat.started_at else self.race.closes_at

    def _beatable_until(self, finisher: Seat) -> datetime:
        times = [self._can_beat_until(rival, finisher) for rival in self._open_seats]
        times += [self.race.closes_at] * self._awaits_newcomers
        return max(times) + IN_FLIGHT if times else self.now

    def _can_beat_until(self, rival: Seat, finisher: Seat) -> datetime:
        clock_began = rival.started_at
        if clock_began is None and self.race.is_live and self.race.starts_at:
            clock_began = self.race.starts_at + LATEST_CLOCK_START
        # Any win beats a game that was not won. All wins of one deal clear as many cards.
        if clock_began is None or not finisher.won:
            return self._last_moment(rival)
        time_in_hand = ((finisher.score_ms or 0) - rival.penalty_ms) * MILLISECOND
        return min(clock_began + time_in_hand, self._last_moment(rival))

    def _placing(self, seat: Seat) -> Placing:
        is_over = self.phase == Phase.FINISHED
        if seat.session_id is None:
            may_come = not is_over and self.now < self.race.closes_at
            return Placing(seat, State.READY if may_come else State.ABSENT, 0)
        if seat.is_recording and not is_over and (so_far := self._played_back(seat)):
            return so_far
        if seat.score_ms is None:
            return Placing(seat, State.ENDED if is_over else State.PLAYING, seat.cleared or 0)
        state = State.WON if seat.status == Status.WON else State.ENDED
        return Placing(seat, state, seat.cleared or 0, seat.score_ms, *self._rank_and_place(seat))

    def _rank_and_place(self, seat: Seat) -> tuple[int | None, int | None]:
        if self.race.cancelled_at:
            return None, None
        if self.race.settled_at:
            return seat.place, seat.place
        rank = self.rank_of(seat)
        return rank, rank if self.now >= self._beatable_until(seat) else None

    def _played_back(self, recording: Seat) -> Placing | None:
        """None once it has reached its end."""
        elapsed_ms = days.milliseconds(self.race.starts_at or self.now, self.now)
        if elapsed_ms >= (recording.score_ms or 0):
            return None
        passed = [cleared for at_ms, cleared in recording.pace or [] if at_ms <= elapsed_ms]
        state = State.PLAYING if self.phase == Phase.RUNNING else State.READY
        return Placing(recording, state, passed[-1] if passed else 0)
