"""What the screen after a daily says beyond its rank, at a cost that no long history adds to."""

from copy import deepcopy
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
from leaderboards.progress.career import Career, Run, Win
from leaderboards.progress.selectors.careers import STANDS, career, entries_between
from leaderboards.progress.selectors.coaching import coaching
from leaderboards.progress.weaknesses import Finding

USUAL_OVER = timedelta(days=60)
FEWEST_FOR_A_USUAL = 3


class Daily(NamedTuple):
    """One of today's, with the attempt that its page would show."""

    variant: Variant
    attempt: GameSession | None
    # The attempt was begun before midnight, and can still be finished.
    is_yesterdays: bool
    is_offered: bool

    @property
    def is_finished(self) -> bool:
        return self.attempt is not None and self.attempt.finished

    @property
    def is_running(self) -> bool:
        return self.attempt is not None and not self.attempt.finished


@dataclass(frozen=True)
class Afterwards:
    run: Run
    # What the best time was, if this game has beaten it.
    beaten_best_ms: int | None
    # The median of their recent wins on days within one level of this day's difficulty.
    usual_ms: int | None
    # Earned by this very game.
    badges: list[str]
    # Of the game's day and the day before, those on which a rest day kept the streak.
    rested: list[date]
    drill: Finding | None
    has_played_another_day: bool


def todays_dailies(player: Player | None, now: datetime) -> list[Daily]:
    """Those on offer or still running, in the order of the variant table."""
    today = days.day_at(now)
    todays = Challenge.objects.filter(date=today)
    # A day that no worker has prepared is published when it is first asked for.
    offered = dict.fromkeys(switched_off(), False) | dict(todays.values_list("variant", "offered"))
    attempts = {game.variant: game for game in attempts_of(player).filter(challenge__in=todays)}
    overnight = {}
    if (live_day := days.day_at(now - days.GRACE)) != today:
        running = attempts_of(player).filter(challenge__date=live_day, finished_at=None)
        overnight = {game.variant: game for game in running}
    dailies = [
        Daily(variant, (attempts | overnight).get(id_), id_ in overnight, offered.get(id_, True))
        for id_, variant in VARIANTS.items()
    ]
    return [daily for daily in dailies if daily.is_offered or daily.is_yesterdays]


def afterwards(entry: Entry, now: datetime) -> Afterwards:
    player, challenge = entry.player, entry.challenge
    # Only a game of today or yesterday is shown here, but its address may be kept for longer.
    day = max(challenge.date, days.day_at(now) - days.ONE_DAY)
    before, current = career(player, now, before=day), career(player, now)
    best_ms, run = before.runs[challenge.variant].best_ms, current.runs[challenge.variant]
    is_best = run.best_ms == entry.score_ms < (best_ms or 0)
    lessons = coaching(player, challenge.rules, now)
    drill = None if lessons.has_drilled_today else lessons.weakest
    return Afterwards(
        run=run,
        beaten_best_ms=best_ms if entry.won and is_best else None,
        usual_ms=_usual_ms(player, challenge) if entry.won else None,
        badges=_earned_by(entry, before) if challenge.date in current.badges.values() else [],
        rested=[
            rested
            for rested in current.rested.get(challenge.variant, [])
            if run.streak and challenge.date - days.ONE_DAY <= rested <= challenge.date
        ],
        drill=drill,
        has_played_another_day=has_played_before(player, challenge.date),
    )


def has_played_before(player: Player, day: date) -> bool:
    return player.entries.filter(challenge__date__lt=day).exists()


def _earned_by(entry: Entry, before: Career) -> list[str]:
    """The badges that its day's wins give with this one, and did not give without it."""
    day = entry.challenge.date
    won = entries_between(entry.player, day, day).filter(
        STANDS, won=True, challenge__void_reason=""
    )
    wins: dict[str, Win] = {}
    held = before.badges
    for each in won.select_related("session", "challenge").order_by("session__finished_at", "pk"):
        helps = each.session.undos + each.session.hints
        wins[each.challenge.variant] = Win(each.score_ms, helps, each.challenge.difficulty)
        so_far = deepcopy(before)
        so_far.add_day(day, wins, excused=VARIANTS)
        if each == entry:
            return [badge for badge in so_far.badges if badge not in held]
        held = so_far.badges
    return []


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
