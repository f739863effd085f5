"""A player's record, by variant, with dailies and practice apart. Races are not counted here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from statistics import median
from typing import NamedTuple

from accounts.models import Player
from games import days
from games.engine.variants import VARIANTS
from games.models import DAILY, PRACTICE, VERDICTS_THAT_COUNT, Status
from games.selectors.challenges import days_that_do_not_count, saw_deal_by
from games.selectors.sessions import attempts_of, sessions_of

MODES = (DAILY, PRACTICE)


class Result(NamedTuple):
    date: date
    won: bool
    score_ms: int


class Streak(NamedTuple):
    current: int
    best: int


@dataclass(frozen=True)
class Record:
    variant: str
    mode: str
    # Oldest first.
    results: list[Result]
    streak: Streak

    @property
    def played(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> list[Result]:
        return [result for result in self.results if result.won]

    @property
    def won(self) -> int:
        return len(self.wins)

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.results else None

    @property
    def best_ms(self) -> int | None:
        return min((win.score_ms for win in self.wins), default=None)

    @property
    def median_ms(self) -> int | None:
        return round(median(win.score_ms for win in self.wins)) if self.wins else None


def records(player: Player | None, now: datetime) -> dict[tuple[str, str], Record]:
    """Keyed by variant and mode, with an empty record where nothing was played."""
    results: dict[tuple[str, str], list[Result]] = {(v, m): [] for v in VARIANTS for m in MODES}
    # As for streaks and badges, only results that stand are counted.
    games = sessions_of(player).filter(
        ~saw_deal_by("finished_at"),
        occasion_code__in=MODES,
        finished_at__isnull=False,
        superseded=False,
        verdict__in=VERDICTS_THAT_COUNT,
    )
    rows = games.order_by("challenge__date", "finished_at").values_list(
        "variant", "occasion_code", "challenge__date", "started_at", "status", "score_ms"
    )
    for variant, mode, day, started_at, status, score_ms in rows:
        result = Result(day or days.day_at(started_at), status == Status.WON, score_ms or 0)
        results[variant, mode].append(result)
    today, skipped = days.day_at(now), days_skipped(player, now)
    return {
        (variant, mode): Record(variant, mode, found, _streak(found, mode, today, skipped[variant]))
        for (variant, mode), found in results.items()
    }


def _streak(results: list[Result], mode: str, today: date, skipped: set[date]) -> Streak:
    if mode == PRACTICE:
        return _runs(result.won for result in results)
    return day_streak({result.date: result.won for result in results}, today, skipped)


def days_skipped(player: Player | None, now: datetime) -> dict[str, set[date]]:
    """By variant: the days that do not count, and yesterday while its attempt can be finished."""
    skipped, live_day = days_that_do_not_count(), days.day_at(now - days.GRACE)
    if live_day != days.day_at(now):
        for attempt in attempts_of(player).filter(challenge__date=live_day, finished_at=None):
            skipped[attempt.variant].add(live_day)
    return skipped


def day_streak(won_on: Mapping[date, bool], today: date, skipped: set[date]) -> Streak:
    """Days won in a row. Today is no miss until it is lost, and a skipped day is neither."""
    first, last = min(won_on, default=today), today if today in won_on else today - days.ONE_DAY
    span = (first + offset * days.ONE_DAY for offset in range((last - first).days + 1))
    return _runs(won_on.get(day, False) for day in span if day not in skipped)


def _runs(outcomes: Iterable[bool]) -> Streak:
    current = best = 0
    for won in outcomes:
        current = current + 1 if won else 0
        best = max(best, current)
    return Streak(current, best)
