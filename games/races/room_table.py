"""How a hosted room stands, worked out from its rows and the time. Nothing here reads or writes.

It is worked out several times a second for 200 players, so nobody is compared with everybody.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.utils.functional import cached_property

from games import scoring, teams
from games.days import LONGEST_QUEUE
from games.models import Status, Verdict
from games.points import points_for
from games.races.models import MOST_HEATS, MOST_IN_A_HOSTED_ROOM, HostedRoom, Race, Role
from games.races.seats import Seat
from games.races.standings import IN_FLIGHT, MILLISECOND, Phase, Standings, State


class Person(NamedTuple):
    """A row of Member, with what it needs of the player."""

    id: int
    # None once the player has been erased.
    player_id: int | None
    alias: str
    nickname: str
    team: int | None
    is_removed: bool
    holds_place: bool
    kept_results: dict[str, list[int]]
    username: str | None
    is_active: bool | None

    @property
    def is_shown(self) -> bool:
        return not self.is_removed and self.is_active is not False

    @property
    def counts(self) -> bool:
        return self.is_shown or self.holds_place


class Result(NamedTuple):
    """A finished game in a heat."""

    status: str
    cleared: int
    score_ms: int
    verdict: str = Verdict.NONE
    session_id: UUID | None = None

    @property
    def won(self) -> bool:
        return self.status == Status.WON and self.counts

    @property
    def counts(self) -> bool:
        """As in any race, a game that is held for its speed keeps its place."""
        return self.verdict != Verdict.DISQUALIFIED

    @property
    def order(self) -> tuple[int, ...]:
        # Time parts only wins, or the first to give up would come first.
        return scoring.rank_key(self.won, self.cleared * self.counts, self.score_ms * self.won)


class Scored(NamedTuple):
    result: Result
    # Among those who have finished.
    rank: int
    points: int


class Heat(NamedTuple):
    race: Race
    # By player.
    results: Mapping[int, Result]


@dataclass(eq=False)
class Line:
    """One member, in the room and in its latest heat."""

    person: Person
    name: str
    seat: Seat | None
    # One for each heat that is over, with None where they did not play.
    games: list[Scored | None] = field(default_factory=list)
    latest: Scored | None = None
    # In the room, over the heats that are over. None for someone who has played none.
    place: int | None = None

    @cached_property
    def points(self) -> int:
        return sum(game.points for game in self.games if game)

    @cached_property
    def winning_times(self) -> list[int]:
        return [game.result.score_ms for game in self.games if game and game.result.won]

    @property
    def order(self) -> tuple[int, ...]:
        """By points, then most wins, then the lowest total time."""
        times = self.winning_times
        return not any(self.games), -self.points, -len(times), sum(times)


def names_of(people: Sequence[Person], room: HostedRoom) -> list[str]:
    """An account that has since taken somebody's nickname as its name keeps a made-up one."""
    if room.made_up_names:
        return [person.alias for person in people]
    taken = {person.nickname.casefold() for person in people}
    return [
        person.nickname
        or (person.username if (person.username or "").casefold() not in taken else None)
        or person.alias
        for person in people
    ]


class RoomTable:
    """Many readers share one, so none may change it."""

    def __init__(
        self,
        room: HostedRoom,
        people: Sequence[Person],
        earlier: Sequence[Heat],
        standings: Standings,
        fingerprint: str,
    ) -> None:
        self.room, self.standings, self.fingerprint = room, standings, fingerprint
        self.race, self.phase, self.now = standings.race, standings.phase, standings.now
        self.is_closed = self.now >= room.closes_at
        self.revision = room.revision + self.race.revision + sum(h.race.revision for h in earlier)

        banned = (row for row in standings.rows if row.role == Role.RACING and not row.is_active)
        seats = {seat.player_id: seat for seat in (*banned, *standings.seats)}
        self.everyone = [
            Line(person, name, seats.get(person.player_id or 0))
            for person, name in zip(people, names_of(people, room), strict=True)
        ]
        self._counted = counted = [line for line in self.everyone if line.person.counts]
        latest = Heat(self.race, {who: r for who, s in seats.items() if (r := _result_of(s))})
        self.heats = [heat.race for heat in earlier if self._add_up(heat, counted)]
        if self.phase == Phase.FINISHED and self._add_up(latest, counted):
            self.heats.append(self.race)
        for line, game in zip(counted, _scored(latest, counted), strict=True):
            line.latest = game

        best_first = sorted(counted, key=lambda line: line.order)
        _give_places(best_first)
        # Best first, over the heats that are over.
        self.ranked = [line for line in best_first if line.person.is_shown]
        shown = (line for line in counted if line.person.is_shown)
        # As the room sees them just now.
        self.lines = sorted(shown, key=_ahead) if self.phase == Phase.RUNNING else self.ranked
        self._positions = {line.person.player_id: at for at, line in enumerate(self.lines)}

    @staticmethod
    def _add_up(heat: Heat, lines: Sequence[Line]) -> bool:
        """False for a heat in which nobody played."""
        games = _scored(heat, lines)
        if any(games):
            for line, game in zip(lines, games, strict=True):
                line.games.append(game)
        return any(games)

    def position_of(self, player_id: int | None) -> int | None:
        """In `lines`."""
        return self._positions.get(player_id) if player_id else None

    def line_of(self, player_id: int | None) -> Line | None:
        position = self.position_of(player_id)
        return None if position is None else self.lines[position]

    @cached_property
    def removed(self) -> list[Line]:
        return [line for line in self.everyone if line.person.is_removed]

    def has_removed(self, player_id: int | None) -> bool:
        return any(line.person.player_id == player_id for line in self.removed if player_id)

    def is_hosted_by(self, player_id: int | None) -> bool:
        return player_id is not None and player_id == self.room.host_id

    @property
    def in_heat(self) -> int:
        """How many a place in the latest heat is among. Until its end, that is all with a seat."""
        is_over = self.phase == Phase.FINISHED
        return sum(bool(line.latest or (line.seat and not is_over)) for line in self._counted)

    @property
    def placed(self) -> int:
        """How many a place in the room is among."""
        return sum(line.place is not None for line in self._counted)

    @property
    def takes_newcomers(self) -> bool:
        is_full = len(self.lines) >= MOST_IN_A_HOSTED_ROOM
        return not (self.is_closed or self.room.is_locked or is_full)

    @property
    def has_a_next_heat(self) -> bool:
        return not self.is_closed and (self.phase == Phase.WAITING or self.race.number < MOST_HEATS)

    def team_name(self, line: Line) -> str | None:
        return None if line.person.team is None else self.room.teams[line.person.team]

    @cached_property
    def teams(self) -> list[teams.Team]:
        def games_in(heat: int) -> list[teams.Game]:
            limit = self.heats[heat].time_limit
            results = ((x.person.team, g.result) for x in self._counted if (g := x.games[heat]))
            return [
                teams.Game.of(team, result.won, result.cleared, result.score_ms, limit)
                for team, result in results
                if result.counts
            ]

        names, heats = self.room.teams, range(len(self.heats) if self.room.teams else 0)
        by_heat = [teams.scores_on(games_in(heat), len(names)) for heat in heats]
        return teams.table(names, (line.person.team for line in self.lines), by_heat)

    def state_of(self, line: Line) -> State:
        seat, is_over = line.seat, self.phase == Phase.FINISHED
        if line.latest:
            return State.WON if line.latest.result.status == Status.WON else State.ENDED
        if seat and seat.session_id:
            return State.ENDED if is_over else State.PLAYING
        is_seated = seat or (self.phase == Phase.WAITING and line.person.player_id)
        may_come = is_seated and not is_over and self.now < self.race.closes_at
        return State.READY if may_come else State.ABSENT

    def place_in_heat(self, line: Line) -> int | None:
        """Their rank, once nobody can change it."""
        if line.latest is None:
            return None
        is_safe = line.latest.result.won and self.now >= self._safe_from(line.latest.result)
        return line.latest.rank if is_safe or self.phase == Phase.FINISHED else None

    def _safe_from(self, win: Result) -> datetime:
        return self._last_clock_start + win.score_ms * MILLISECOND + IN_FLIGHT

    @cached_property
    def _last_clock_start(self) -> datetime:
        open_seats = (seat for seat in self.standings.seats if seat.score_ms is None)
        starts = (seat.clock_began or self.race.closes_at for seat in open_seats)
        return max(starts, default=self.race.opened_at)

    @cached_property
    def next_change(self) -> datetime | None:
        """When time alone may next change what is shown."""
        return min((time for time in self._moments() if time > self.now), default=None)

    def _moments(self) -> Iterator[datetime]:
        race = self.race
        yield from (self.room.closes_at, race.closes_at, race.closes_at + IN_FLIGHT)
        yield race.starts_at or race.closes_at
        if self.phase == Phase.RUNNING:
            clocks = (seat.clock_began for seat in self.standings.seats if seat.is_playing)
            yield from (began + race.time_limit + LONGEST_QUEUE for began in clocks if began)
            results = (line.latest.result for line in self.lines if line.latest)
            yield from (self._safe_from(result) for result in results if result.won)


def _result_of(seat: Seat) -> Result | None:
    if seat.score_ms is None:
        return None
    status, verdict = seat.status or "", seat.verdict or ""
    return Result(status, seat.cleared or 0, seat.score_ms, verdict, seat.session_id)


def _result_in(heat: Heat, person: Person) -> Result | None:
    if person.player_id:
        return heat.results.get(person.player_id)
    if kept := person.kept_results.get(str(heat.race.number)):
        won, cleared, score_ms = kept
        return Result(Status.WON if won else Status.ENDED, cleared, score_ms)
    return None


def _scored(heat: Heat, lines: Sequence[Line]) -> list[Scored | None]:
    """Equal wins share the higher place, and other equal games the lower, as in any race."""
    results = [None if heat.race.cancelled_at else _result_in(heat, x.person) for x in lines]
    orders = sorted(result.order for result in results if result)
    in_field = sum(bool(result.cleared and result.counts) for result in results if result)

    def scored(result: Result) -> Scored:
        level_or_ahead = bisect_right(orders, result.order)
        rank = 1 + bisect_left(orders, result.order) if result.won else level_or_ahead
        has_points = result.cleared and result.counts
        return Scored(result, rank, points_for(in_field - rank, in_field) if has_points else 0)

    return [result and scored(result) for result in results]


def _give_places(ranked: Sequence[Line]) -> None:
    ahead = 0
    for _, group in groupby((x for x in ranked if any(x.games)), key=lambda line: line.order):
        level = list(group)
        for line in level:
            line.place = ahead + 1
        ahead += len(level)


def _ahead(line: Line) -> tuple[float, ...]:
    """Winners by their score, and then the rest by cards cleared and who got there first."""
    if line.latest:
        return (*line.latest.result.order, 0)
    seat = line.seat
    if seat is None or seat.played_at is None:
        return True, 1, seat is None, 0
    return True, -(seat.cleared or 0), 0, seat.played_at.timestamp()
