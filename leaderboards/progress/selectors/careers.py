"""A player's career: from its checkpoint and the days since, or from the very beginning.

Like games.selectors.summaries, this stores what it has worked out, which changes no answer.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime

from django.db import DatabaseError, transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from games import days
from games.engine.variants import VARIANTS
from games.models import VERDICTS_THAT_COUNT, Challenge
from games.selectors.sessions import attempts_of
from leaderboards.models import Entry
from leaderboards.progress.career import Career, Win
from leaderboards.progress.models import Checkpoint

# Results that count towards streaks, best times and badges. A guest's do.
STANDS = Q(superseded=False, saw_deal=False, session__verdict__in=VERDICTS_THAT_COUNT)
# No game of a day this old can still be won.
SAFELY_OVER = 2 * days.ONE_DAY

Day = tuple[date, dict[str, Win], set[str]]


def career(player: Player, now: datetime, *, before: date | None = None) -> Career:
    """With `before`, which is today or yesterday: as it stood when that day began."""
    today = days.day_at(now)
    found, through = _checkpoint(player, today - SAFELY_OVER, now)
    for day in _days(player, through, before - days.ONE_DAY if before else today, now):
        found.add_day(*day)
    return found


def _checkpoint(player: Player, wanted: date, now: datetime) -> tuple[Career, date]:
    stored = Checkpoint.objects.filter(player=player).first() or Checkpoint(player=player)
    void = list(Challenge.objects.exclude(void_reason="").values_list("date", flat=True))
    found, through = Career(), stored.through
    if through and through <= wanted and stored.void_days == sum(day <= through for day in void):
        found = Career.load(stored.career)
    else:
        through = None
    if through != wanted:
        for day in _days(player, through, wanted, now):
            found.add_day(*day)
        fields = {"through": wanted, "career": found.dump()}
        _store(stored, void_days=sum(day <= wanted for day in void), **fields)
    return found, wanted


def _store(read: Checkpoint, **fields: object) -> None:
    # The page is still shown if the disk is full, or the player has just been erased.
    with suppress(DatabaseError), transaction.atomic():
        Checkpoint.objects.bulk_create([Checkpoint(pk=read.pk)], ignore_conflicts=True)
        Checkpoint.objects.filter(pk=read.pk, generation=read.generation).update(**fields)


def entries_between(player: Player, first: date, last: date) -> QuerySet[Entry]:
    """Found by their challenges, so that the player's older results are not read."""
    challenges = Challenge.objects.filter(date__range=(first, last))
    return Entry.objects.filter(challenge__in=challenges, player=player, superseded=False)


def _days(player: Player, after: date | None, last: date, now: datetime) -> Iterator[Day]:
    """Each day with its wins, and the variants in which it is no miss."""
    if after is None:
        entries = player.entries.filter(challenge__date__lte=last)
    else:
        entries = entries_between(player, after + days.ONE_DAY, last)
    wins: defaultdict[date, dict[str, Win]] = defaultdict(dict)
    played = set()
    for day, variant, won, score_ms, undos, hints, difficulty in entries.filter(
        STANDS, challenge__void_reason=""
    ).values_list(
        *("challenge__date", "challenge__variant", "won", "score_ms"),
        *("session__undos", "session__hints", "challenge__difficulty"),
    ):
        played.add((day, variant))
        if won:
            wins[day][variant] = Win(score_ms, undos + hints, difficulty)
    first = after + days.ONE_DAY if after else min(wins, default=last + days.ONE_DAY)
    excused = _excused(player, first, last, now)
    for offset in range((last - first).days + 1):
        day = first + offset * days.ONE_DAY
        yield day, wins[day], {id_ for id_ in excused[day] if (day, id_) not in played}


def _excused(player: Player, first: date, last: date, now: datetime) -> dict[date, set[str]]:
    """Days that were void or had no daily, and those that can still be won."""
    excused = defaultdict(set)
    span = Challenge.objects.filter(date__range=(first, last))
    for day, variant in span.exclude(offered=True, void_reason="").values_list("date", "variant"):
        excused[day].add(variant)
    today, live_day = days.day_at(now), days.day_at(now - days.GRACE)
    excused[today] |= VARIANTS.keys()
    if live_day != today:
        unfinished = attempts_of(player).filter(challenge__date=live_day, finished_at=None)
        excused[live_day] |= set(unfinished.values_list("variant", flat=True))
    return excused
