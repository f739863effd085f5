"""A player's bests and pace at one variant. Each read is of a fixed span, or one index entry."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games import days
from games.engine.variants import VARIANTS, Variant
from games.grades import Grade
from games.models import DAILY, PRACTICE, GameSession, Status
from games.selectors.sessions import sessions_of
from leaderboards.periods import Period
from leaderboards.progress.selectors.careers import STANDS, entries_between

WEEKS = 12
RECENT_WINS = 10


class Played(NamedTuple):
    day: date
    won: bool
    # Only for a win that can be compared with others: not one on a deal seen before.
    time_ms: int | None


class Week(NamedTuple):
    monday: date
    median_ms: int | None


@dataclass(frozen=True)
class Pace:
    games: list[Played]
    # Oldest first, ending with this one.
    weeks: list[Week]

    @property
    def won(self) -> int:
        return sum(game.won for game in self.games)

    @property
    def timed_weeks(self) -> list[Week]:
        return [week for week in self.weeks if week.median_ms is not None]

    @property
    def gained_ms(self) -> int:
        """How much faster the last week with a win was than the first."""
        medians = [week.median_ms or 0 for week in self.timed_weeks]
        return medians[0] - medians[-1] if medians else 0


def pace(player: Player | None, variant: Variant, mode: str, now: datetime) -> Pace:
    first = _first_monday(now)
    if mode == DAILY:
        games = dailies_between(player, variant, first, days.day_at(now))
    else:
        rows = _lately(player, now).filter(variant=variant.id, occasion_code=PRACTICE)
        games = [
            Played(days.day_at(started_at), status == Status.WON, score_ms if grade else None)
            for started_at, status, score_ms, grade in rows.values_list(
                "started_at", "status", "score_ms", "record_grade"
            )
        ]
    times = defaultdict(list)
    for game in games:
        if game.time_ms is not None:
            times[Period.WEEK.start(game.day)].append(game.time_ms)
    mondays = [first + timedelta(weeks=number) for number in range(WEEKS)]
    return Pace(games, [Week(m, round(median(times[m])) if times[m] else None) for m in mondays])


def dailies_between(
    player: Player | None, variant: Variant, first: date, last: date
) -> list[Played]:
    """Those that stand."""
    if player is None:
        return []
    entries = entries_between(player, first, last).filter(STANDS, challenge__variant=variant.id)
    rows = entries.values_list("challenge__date", "won", "score_ms")
    return [Played(day, won, score_ms if won else None) for day, won, score_ms in rows]


def practice_bests(player: Player | None, variant: Variant) -> dict[Grade, int]:
    wins = sessions_of(player).filter(variant=variant.id).order_by("score_ms")
    times = wins.values_list("score_ms", flat=True)
    bests = {grade: times.filter(record_grade=grade).first() for grade in Grade}
    return {grade: best_ms for grade, best_ms in bests.items() if best_ms is not None}


def recent_practice_wins(
    player: Player | None, variant: Variant, now: datetime
) -> list[GameSession]:
    """Oldest first."""
    wins = _lately(player, now).filter(variant=variant.id).exclude(record_grade=None)
    return list(wins.order_by("-started_at")[:RECENT_WINS])[::-1]


def played_lately(player: Player | None, now: datetime) -> set[tuple[str, str]]:
    """Each variant and mode in which a game was finished."""
    games = _lately(player, now).filter(variant__in=VARIANTS, occasion_code__in=(DAILY, PRACTICE))
    return set(games.values_list("variant", "occasion_code").distinct())


def first_day(player: Player | None, variant: Variant) -> date | None:
    games = sessions_of(player).filter(variant=variant.id).order_by("started_at")
    started_at = games.values_list("started_at", flat=True).first()
    return days.day_at(started_at) if started_at else None


def _first_monday(now: datetime) -> date:
    return Period.WEEK.start(days.day_at(now)) - timedelta(weeks=WEEKS - 1)


def _lately(player: Player | None, now: datetime) -> QuerySet[GameSession]:
    since = days.opening(_first_monday(now))
    return sessions_of(player).filter(started_at__gte=since, finished_at__isnull=False)
