"""What a player's last 30 days at one variant have to teach them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import fmean, median
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.functional import cached_property

from accounts.models import Player
from games import days, scoring
from games.engine.variants import Variant
from games.models import PRACTICE, GameSession, Status
from games.selectors.summaries import summaries
from leaderboards.progress import weaknesses
from leaderboards.progress.models import Drill
from leaderboards.progress.weaknesses import FEWEST_GAMES, Finding, TimedFind

WINDOW = timedelta(days=30)
MOST_GAMES = 40
MOST_WINS = 300
FEWEST_FOR_A_TREND = 8


class Penalties(NamedTuple):
    """In an average game."""

    undo_ms: int
    hint_ms: int


class Trend(NamedTuple):
    """The medians of the earlier and of the later half of the wins."""

    earlier_ms: int
    later_ms: int


class Effect(NamedTuple):
    """Of the drills on one pattern. The excesses are in real games, and None until they tell."""

    pattern: str
    first_ms: int
    latest_ms: int
    drills: int
    excess_before: float | None
    excess_since: float | None


@dataclass(frozen=True)
class Coaching:
    player: Player | None
    variant: Variant
    # Ranked games, oldest first. Practice is left out: its cards turn sooner, and it pauses.
    games: list[GameSession]
    sightings: list[list[TimedFind]]
    # Oldest first.
    drills: list[Drill]
    now: datetime

    @cached_property
    def findings(self) -> list[Finding]:
        """Slowest first."""
        found = [
            weaknesses.brought_up_to_date(each, self.sightings[self._games_before(each.pattern) :])
            for each in weaknesses.findings(self.sightings)
        ]
        return sorted(found, key=lambda finding: -finding.excess)

    @property
    def weakest(self) -> Finding | None:
        return next((finding for finding in self.findings if finding.is_weak), None)

    @property
    def has_drilled_today(self) -> bool:
        return any(days.day_at(drill.at) == days.day_at(self.now) for drill in self.drills)

    @property
    def games_needed(self) -> int:
        return max(0, FEWEST_GAMES - sum(map(bool, self.sightings)))

    @property
    def penalties(self) -> Penalties | None:
        games = [game for game in self.games if game.occasion.has_penalties]
        if len(games) < FEWEST_GAMES:
            return None
        undos, hints = fmean(g.undos for g in games), fmean(g.hints for g in games)
        return Penalties(
            round(undos * scoring.UNDO_PENALTY_MS), round(hints * scoring.HINT_PENALTY_MS)
        )

    @cached_property
    def wins(self) -> list[GameSession]:
        """Oldest first. They reach further back than `games`, whose logs have to be read."""
        won = _played(self.player, self.variant, self.now).filter(status=Status.WON)
        return list(won.only("started_at", "score_ms")[:MOST_WINS])[::-1]

    @property
    def trend(self) -> Trend | None:
        scores = [win.score_ms or 0 for win in self.wins]
        if len(scores) < FEWEST_FOR_A_TREND:
            return None
        half = len(scores) // 2
        return Trend(round(median(scores[:half])), round(median(scores[-half:])))

    @property
    def effects(self) -> list[Effect]:
        return [self._effect(p) for p in dict.fromkeys(drill.pattern for drill in self.drills)]

    def _games_before(self, pattern: str) -> int:
        """How many began before its first drill: all of them, if it has had none."""
        first = next((drill for drill in self.drills if drill.pattern == pattern), None)
        return sum(first is None or game.started_at < first.at for game in self.games)

    def _effect(self, pattern: str) -> Effect:
        drills = [drill for drill in self.drills if drill.pattern == pattern]
        earlier = self._games_before(pattern)
        return Effect(
            pattern,
            drills[0].median_ms,
            drills[-1].median_ms,
            len(drills),
            excess_before=weaknesses.excess_of(pattern, self.sightings[:earlier]),
            excess_since=weaknesses.excess_of(pattern, self.sightings[earlier:]),
        )


def _played(player: Player | None, variant: Variant, now: datetime) -> QuerySet[GameSession]:
    recent = GameSession.objects.filter(
        player=player, variant=variant.id, started_at__gte=now - WINDOW
    ).exclude(occasion_code=PRACTICE)
    played = recent.filter(finished_at__isnull=False, superseded=False, version__gt=1)
    return played.order_by("-started_at")


def coaching(player: Player | None, variant: Variant, now: datetime) -> Coaching:
    games = list(_played(player, variant, now).select_related("challenge")[:MOST_GAMES])[::-1]
    drills = Drill.objects.filter(player=player, variant=variant.id, at__gte=now - WINDOW)
    # With every card face up, a slow move was thought about, and not looked for.
    timed = [] if variant.face_up else summaries(games)
    seen = [weaknesses.sightings(variant, game.line_times()) for game in timed]
    latest_drills = list(drills.order_by("-at")[:MOST_GAMES])[::-1]
    return Coaching(player, variant, games, seen, latest_drills, now)
