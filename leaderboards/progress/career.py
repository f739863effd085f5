"""Streaks, best times and badges, folded from a player's wins one day at a time. No I/O."""

from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.engine.variants import VARIANTS
from games.models import Challenge

WINS_A_REST_DAY = 7
MOST_REST_DAYS = 2
QUICK_MS = 45_000
# Named, so that a further game takes these two badges from nobody.
THE_SEVEN = {"tens", "tens-out", "tens-out-clear", "nines", "elevens", "elevens-too", "thirteens"}


class Badge(StrEnum):
    FIRST_WIN = "first_win"
    CLEAN = "clean"
    QUICK = "quick"
    HARDEST = "hardest"
    EXPLORER = "explorer"
    ALL_SEVEN = "all_seven"
    WEEK = "week"
    MONTH = "month"
    HUNDRED = "hundred"
    # These come from leagues, races and tournaments: see selectors/badges.py.
    CHAMPION = "champion"
    RACE_WON = "race_won"
    COMEBACK = "comeback"
    PODIUM = "podium"


class Win(NamedTuple):
    score_ms: int
    undos_and_hints: int
    difficulty: int


@dataclass
class Run:
    """A player's record at one variant."""

    streak: int = 0
    best_streak: int = 0
    rest_days: int = 0
    wins: int = 0
    best_ms: int | None = None

    def win(self, score_ms: int) -> None:
        self.streak, self.wins = self.streak + 1, self.wins + 1
        self.best_streak = max(self.best_streak, self.streak)
        self.best_ms = min(score_ms, self.best_ms or score_ms)
        if self.streak % WINS_A_REST_DAY == 0:
            self.rest_days = min(MOST_REST_DAYS, self.rest_days + 1)

    def miss(self) -> bool:
        """True if a rest day covered it."""
        if self.rest_days:
            self.rest_days -= 1
            return True
        self.streak = 0
        return False


@dataclass
class Career:
    runs: dict[str, Run] = field(default_factory=lambda: {id_: Run() for id_ in VARIANTS})
    # The day on which each was earned.
    badges: dict[str, date] = field(default_factory=dict)
    # By variant, the days that a rest day covered.
    rested: dict[str, list[date]] = field(default_factory=dict)

    def add_day(self, day: date, wins: Mapping[str, Win], excused: Container[str]) -> None:
        """`excused` holds the variants for which not winning is no miss."""
        for variant_id, run in self.runs.items():
            if variant_id in wins:
                run.win(wins[variant_id].score_ms)
            elif variant_id not in excused and run.miss():
                self.rested.setdefault(variant_id, []).append(day)
        if wins:
            earned = [badge for badge, holds in self._conditions(wins).items() if holds]
            self.badges = dict.fromkeys(earned, day) | self.badges

    def _conditions(self, wins: Mapping[str, Win]) -> dict[Badge, bool]:
        clean = [win for win in wins.values() if not win.undos_and_hints]
        runs = self.runs.values()
        return {
            Badge.FIRST_WIN: True,
            Badge.CLEAN: bool(clean),
            Badge.QUICK: any(win.score_ms < QUICK_MS for win in wins.values()),
            Badge.HARDEST: any(win.difficulty == Challenge.Difficulty.HARD for win in clean),
            Badge.EXPLORER: all(self.runs[id_].wins for id_ in THE_SEVEN),
            Badge.ALL_SEVEN: wins.keys() >= THE_SEVEN,
            Badge.WEEK: any(run.streak >= 7 for run in runs),
            Badge.MONTH: any(run.streak >= 30 for run in runs),
            Badge.HUNDRED: sum(run.wins for run in runs) >= 100,
        }

    def dump(self) -> dict[str, Any]:
        return {
            "runs": {variant_id: asdict(run) for variant_id, run in self.runs.items()},
            "badges": {badge: day.isoformat() for badge, day in self.badges.items()},
            "rested": {id_: [day.isoformat() for day in days] for id_, days in self.rested.items()},
        }

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> Self:
        runs = {id_: Run(**stored["runs"].get(id_, {})) for id_ in VARIANTS}
        badges = {badge: date.fromisoformat(day) for badge, day in stored["badges"].items()}
        rested = {id_: [*map(date.fromisoformat, days)] for id_, days in stored["rested"].items()}
        return cls(runs, badges, rested)
