"""How a race stands, worked out from its rows and the time. Nothing here reads or writes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from django.utils.functional import cached_property

from games import days
from games.days import LONGEST_QUEUE
from games.models import Status
from games.races.listening import Stretch
from games.races.models import LATEST_CLOCK_START, Kind, Race, Role
from games.races.seats import AWAY_AFTER, Seat

# A move is timed as it arrives and stored a moment later, so a place waits this long for one.
IN_FLIGHT = timedelta(seconds=2)
# Long enough for a phone to wake, or the server to restart.
GONE_AFTER = timedelta(minutes=1)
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
    # Waited for, and not heard from.
    is_away: bool = False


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
        accounts = sum(
            placing.seat.had_account
            or (placing.state == State.READY and placing.seat.username is not None)
            for placing in self.placings
        )
        return self.race.rated and (self.race.starts_at is None or accounts > 1)

    @property
    def public_seed(self) -> str | None:
        """Only once nobody can ever play it, whoever is later erased, unbanned or restored."""
        race = self.race
        return race.seed if race.starts_at and (race.settled_at or self._is_played_out) else None

    @property
    def _is_played_out(self) -> bool:
        if self.phase != Phase.FINISHED or self.race.cancelled_at:
            return False
        # With the rows that are not shown.
        games = [self._in_time(row) for row in self.rows]
        has_free_seat = not self.race.is_live or any(game.session_id is None for game in games)
        may_deal = has_free_seat and self.now < self.race.closes_at + IN_FLIGHT
        return not (may_deal or any(game.is_playing for game in games))

    @cached_property
    def placings(self) -> list[Placing]:
        return [self._placing(seat) for seat in self.seats]

    @property
    def field_size(self) -> int:
        return max(self.race.field_size, sum(seat.session_id is not None for seat in self.seats))

    @property
    def finishers(self) -> int:
        return len(self._finished)

    @property
    def nobody_won(self) -> bool:
        """False where a racer is no longer shown, since they may have."""
        return self.finishers == self.field_size and not any(seat.won for seat in self._finished)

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

    def waits_for(self, seat: Seat) -> bool:
        """Whether it matters just now that the racer is there."""
        is_racing = self.race.is_live and self.phase == Phase.RUNNING and seat.is_playing
        return self.is_lobby or is_racing

    @property
    def is_undealt(self) -> bool:
        """Of a room or a quick race: it can still be raced, and nobody has had cards."""
        is_open = self.race.kind in (Kind.ROOM, Kind.QUICK) and self.phase != Phase.FINISHED
        return is_open and not any(row.session_id for row in self.rows)

    @property
    def lacks_a_rival(self) -> bool:
        """Whoever took the first cards would race alone."""
        staying = sum(not seat.stepped_out for seat in self.seats)
        return self.race.starts_at is not None and self.is_undealt and staying < 2

    def deserters(self, listened: Stretch) -> list[Seat]:
        """The last racers of a live race, if they have all gone and the rest have finished."""
        finishes = [s.played_at for s in self._finished if s.played_at and not s.is_recording]
        # After an outage, the first to come back and finish must leave the others time to.
        if not finishes or self.now < max(finishes) + AWAY_AFTER:
            return []
        last = self._open_seats
        have_gone = all(
            self.waits_for(seat)
            and max(seat.heard_at, listened.since) + GONE_AFTER <= min(listened.until, self.now)
            for seat in last
        )
        return last if have_gone else []

    def games_to_end(self) -> list[Seat]:
        """Those that are out of time, cancelled or no longer shown, and not yet stored as over."""
        playing = [row for row in self.rows if row.is_playing]
        return [row for row in playing if self.race.cancelled_at or row not in self.seats]

    def rank_of(self, finisher: Seat) -> int:
        if finisher.is_disqualified:
            return len(self._finished)
        return finisher.place_among(seat for seat in self._finished if not seat.is_disqualified)

    def next_change(self) -> datetime | None:
        """When time alone may next change what is shown."""
        return min((time for time in self._moments() if time > self.now), default=None)

    def _moments(self) -> Iterator[datetime]:
        race = self.race
        if self.phase == Phase.FINISHED:
            # For the seed.
            yield race.closes_at + IN_FLIGHT
            return
        yield from (race.starts_at or race.closes_at, race.closes_at, race.closes_at + IN_FLIGHT)
        yield from (self._last_moment(seat) + LONGEST_QUEUE for seat in self._open_seats)
        yield from map(self._beatable_until, self._finished)
        for seat in self.seats:
            if self.waits_for(seat):
                yield seat.heard_at + AWAY_AFTER
            elif race.starts_at and seat.is_recording:
                yield from (race.starts_at + at_ms * MILLISECOND for at_ms, _ in seat.pace or [])

    def _in_time(self, row: Seat) -> Seat:
        """A game past its time limit is over, whether or not anything has stored that yet."""
        if row.clock_began is None or row.score_ms is not None:
            return row
        if self.now < row.clock_began + self.race.time_limit + LONGEST_QUEUE:
            return row
        score_ms = self.race.time_limit // MILLISECOND + row.penalty_ms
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
        began = seat.clock_began
        return began + self.race.time_limit if began else self.race.closes_at

    def _beatable_until(self, finisher: Seat) -> datetime:
        times = [self._can_beat_until(rival, finisher) for rival in self._open_seats]
        times += [self.race.closes_at] * self._awaits_newcomers
        return max(times) + IN_FLIGHT if times else self.now

    def _can_beat_until(self, rival: Seat, finisher: Seat) -> datetime:
        clock_began = rival.clock_began
        if clock_began is None and self.race.is_live and self.race.starts_at:
            clock_began = self.race.starts_at + LATEST_CLOCK_START
        # Any win beats a game that was not won. All wins of one deal clear as many cards.
        if clock_began is None or not finisher.won:
            return self._last_moment(rival)
        time_in_hand = ((finisher.score_ms or 0) - rival.penalty_ms) * MILLISECOND
        return min(clock_began + time_in_hand, self._last_moment(rival))

    def _placing(self, seat: Seat) -> Placing:
        is_over = self.phase == Phase.FINISHED
        is_away = self.waits_for(seat) and not seat.is_here(self.now)
        if seat.session_id is None:
            may_come = not is_over and self.now < self.race.closes_at
            is_away |= may_come and seat.stepped_out
            return Placing(seat, State.READY if may_come else State.ABSENT, 0, is_away=is_away)
        if seat.is_recording and not is_over and (so_far := self._played_back(seat)):
            return so_far
        if seat.score_ms is None:
            state = State.ENDED if is_over else State.PLAYING
            return Placing(seat, state, seat.cleared or 0, is_away=is_away)
        state = State.WON if seat.status == Status.WON else State.ENDED
        return Placing(seat, state, seat.cleared or 0, seat.score_ms, *self._rank_and_place(seat))

    def _rank_and_place(self, seat: Seat) -> tuple[int | None, int | None]:
        if self.race.cancelled_at:
            return None, None
        if self.race.settled_at or seat.place:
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
