"""A racer and their game as plain values, which are many times cheaper to read than models."""

from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from accounts.models import Player
from core.expressions import looked_up
from games import scoring
from games.models import Status, Verdict
from games.races import aliases
from games.races.models import Role

# Someone in a lobby whose page has not been heard from for so long is away.
AWAY_AFTER = timedelta(seconds=15)


class Seat(NamedTuple):
    id: int
    race_id: UUID
    player_id: int
    role: str
    alias: int
    joined_at: datetime
    seen_at: datetime
    pace: list[list[int]] | None
    place: int | None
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

    @property
    def name(self) -> str:
        return self.username or aliases.name_of(self.alias)

    @property
    def is_recording(self) -> bool:
        return self.role == Role.RECORDING

    @property
    def won(self) -> bool:
        return self.status == Status.WON and self.verdict != Verdict.DISQUALIFIED

    @property
    def is_playing(self) -> bool:
        return self.session_id is not None and self.score_ms is None

    @property
    def penalty_ms(self) -> int:
        return int(scoring.score_ms(0, self.undos or 0, self.hints or 0))

    @property
    def rank_key(self) -> tuple[int, ...]:
        is_disqualified = self.verdict == Verdict.DISQUALIFIED
        return is_disqualified, *scoring.rank_key(self.won, self.cleared or 0, self.score_ms or 0)

    def most_behind(self, rival: "Seat") -> int:
        """In cards, at any time on the score's clock. 0 until both games have been screened."""
        own = self.pace or []
        gaps = (
            cleared - next((mine for ms, mine in reversed(own) if ms <= at_ms), 0)
            for at_ms, cleared in (rival.pace or [] if own else [])
        )
        return max([0, *gaps])

    def is_here(self, now: datetime) -> bool:
        return now < self.seen_at + AWAY_AFTER


# What the ORM calls each of Seat's fields.
LOOKUPS = (
    *("id", "race_id", "player_id", "role", "alias", "joined_at", "seen_at"),
    *("pace", "place", looked_up(Player, "player", "username")),
    *(looked_up(Player, "player", "is_active"), "session_id"),
    *("session__started_at", "session__version", "session__status", "session__cleared"),
    *("session__undos", "session__hints", "session__score_ms", "session__verdict"),
)
