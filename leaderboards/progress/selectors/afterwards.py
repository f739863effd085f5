"""What the screen after a daily says beyond its rank, at a cost that no long history adds to."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median
from typing import NamedTuple

from accounts.models import Player
from games import days
from games.engine.variants import VARIANTS, Variant
from games.models import Challenge, GameSession
from games.selectors.challenges import switched_off
from games.selectors.sessions import attempts_of
from leaderboards.models import Entry
from leaderboards.progress.career import Run
from leaderboards.progress.selectors.careers import STANDS, career, entries_between
from leaderboards.progress.selectors.coaching import coaching
from leaderboards.progress.weaknesses import Finding

USUAL_OVER = timedelta(days=60)
FEWEST_FOR_A_USUAL = 3


class Daily(NamedTuple):
    """One of today's, with the player's attempt if they have begun it."""

    variant: Variant
    attempt: GameSession | None


@dataclass(frozen=True)
class Afterwards:
    run: Run
    # What the best time was, if this game has beaten it.
    beaten_best_ms: int | None
    # The median of their recent wins on days within one level of this day's difficulty.
    usual_ms: int | None
    # Earned on the game's day.
    badges: list[str]
    # At most one of these two is suggested. With neither, a race is.
    drill: Finding | None
    next_daily: Daily | None
    has_played_another_day: bool


def todays_dailies(player: Player | None, now: datetime) -> list[Daily]:
    """Those on offer, in the order of the variant table."""
    todays = Challenge.objects.filter(date=days.day_at(now))
    # A day that no worker has prepared is published when it is first asked for.
    offered = dict.fromkeys(switched_off(), False) | dict(todays.values_list("variant", "offered"))
    attempts = {game.variant: game for game in attempts_of(player).filter(challenge__in=todays)}
    return [Daily(v, attempts.get(v.id)) for v in VARIANTS.values() if offered.get(v.id, True)]


def afterwards(entry: Entry, now: datetime) -> Afterwards:
    player, challenge = entry.player, entry.challenge
    # Only a game of today or yesterday is shown here, but its address may be kept for longer.
    day = max(challenge.date, days.day_at(now) - days.ONE_DAY)
    best_ms = career(player, now, before=day).runs[challenge.variant].best_ms
    current = career(player, now)
    is_best = current.runs[challenge.variant].best_ms == entry.score_ms < (best_ms or 0)
    lessons = coaching(player, challenge.rules, now)
    drill = None if lessons.has_drilled_today else lessons.weakest
    return Afterwards(
        run=current.runs[challenge.variant],
        beaten_best_ms=best_ms if entry.won and is_best else None,
        usual_ms=_usual_ms(player, challenge) if entry.won else None,
        badges=[
            badge for badge, on in current.badges.items() if entry.won and on == challenge.date
        ],
        drill=drill,
        next_daily=None if drill else _next_daily(player, now),
        has_played_another_day=has_played_before(player, challenge.date),
    )


def has_played_before(player: Player, day: date) -> bool:
    return player.entries.filter(challenge__date__lt=day).exists()


def _usual_ms(player: Player, challenge: Challenge) -> int | None:
    recent = entries_between(player, challenge.date - USUAL_OVER, challenge.date - days.ONE_DAY)
    alike = recent.filter(
        STANDS,
        won=True,
        challenge__variant=challenge.variant,
        challenge__difficulty__range=(challenge.difficulty - 1, challenge.difficulty + 1),
    )
    scores = list(alike.values_list("score_ms", flat=True))
    return round(median(scores)) if len(scores) >= FEWEST_FOR_A_USUAL else None


def _next_daily(player: Player, now: datetime) -> Daily | None:
    """One whose clock is running comes first."""
    left = [d for d in todays_dailies(player, now) if not (d.attempt and d.attempt.finished)]
    return min(left, key=lambda daily: daily.attempt is None, default=None)
