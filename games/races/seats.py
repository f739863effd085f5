"""A racer and their game as plain values, which are many times cheaper to read than models."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from accounts.models import Player
from core.expressions import looked_up
from games import scoring
from games.models import Status, Verdict
from games.races.models import Role

# Someone who has neither moved nor had the race's page open for so long is away.
AWAY_AFTER = timedelta(seconds=15)


class Seat(NamedTuple):
    id: int
    race_id: UUID
    player_id: int
    role: str
    alias: str
    joined_at: datetime
    seen_at: datetime
    stepped_out: bool
    pace: list[list[int]] | None
    place: int | None
    place_if_restored: int | None
    had_account: bool
    username: str | None
    is_active: bool
    session_id: UUID | None
    # These are of the session, and null without one.
    started_at: datetime | None
    version: int | None
    status: str | None
    cleared: int | None
    undos: int | None
    hints: int | None
    score_ms: int | None
    verdict: str | None
    moved_at: datetime | None
    clock_shift_ms: int | None
    given_back_ms: int | None

    @property
    def name(self) -> str:
        return self.username or self.alias

    @property
    def is_recording(self) -> bool:
        return self.role == Role.RECORDING

    @property
    def won(self) -> bool:
        return self.status == Status.WON and not self.is_disqualified

    @property
    def is_disqualified(self) -> bool:
        return self.verdict == Verdict.DISQUALIFIED

    @property
    def is_playing(self) -> bool:
        return self.session_id is not None and self.score_ms is None

    @property
    def penalty_ms(self) -> int:
        return int(scoring.score_ms(0, self.undos or 0, self.hints or 0))

    def place_among(self, games: Iterable["Seat"]) -> int:
        """By play alone. Equal wins share the higher place, and other equal games the lower."""
        rivals = [game._order for game in games if game.id != self.id]
        is_level_behind = self.status != Status.WON
        return (
            1
            + sum(rival < self._order for rival in rivals)
            + is_level_behind * rivals.count(self._order)
        )

    @property
    def _order(self) -> tuple[int, ...]:
        # Time parts only wins, or the first to give up would come first.
        is_win = self.status == Status.WON
        return scoring.rank_key(is_win, self.cleared or 0, (self.score_ms or 0) * is_win)

    def most_behind(self, rival: "Seat") -> int:
        """In cards, at any time on the score's clock. 0 until both games have been screened."""
        own = self.pace or []
        gaps = (
            cleared - next((mine for ms, mine in reversed(own) if ms <= at_ms), 0)
            for at_ms, cleared in (rival.pace or [] if own else [])
        )
        return max([0, *gaps])

    @property
    def clock_began(self) -> datetime | None:
        """On the server's clock, had theirs run ever since: later by the time given back."""
        later_ms = (self.given_back_ms or 0) - (self.clock_shift_ms or 0)
        return self.started_at and self.started_at + timedelta(milliseconds=later_ms)

    @property
    def played_at(self) -> datetime | None:
        """Their latest move, or else their deal, on the server's clock."""
        if self.moved_at is None:
            return self.started_at
        return self.moved_at - timedelta(milliseconds=self.clock_shift_ms or 0)

    @property
    def heard_at(self) -> datetime:
        return max(self.seen_at, self.played_at or self.seen_at)

    def is_here(self, now: datetime) -> bool:
        return now < self.heard_at + AWAY_AFTER


# What the ORM calls each of Seat's fields.
LOOKUPS = (
    *("id", "race_id", "player_id", "role", "alias", "joined_at", "seen_at", "stepped_out"),
    *("pace", "place", "place_if_restored", "had_account"),
    *(looked_up(Player, "player", "username"), looked_up(Player, "player", "is_active")),
    "session_id",
    *("session__started_at", "session__version", "session__status", "session__cleared"),
    *("session__undos", "session__hints", "session__score_ms", "session__verdict"),
    *("session__moved_at", "session__clock_shift_ms", "session__given_back_ms"),
)
