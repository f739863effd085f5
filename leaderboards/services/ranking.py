"""Final ranks, and the seasons that are summed from them.

Both are derived, and each tally says what is out of date. So the job may run late, twice or be cut
short, and the next run mends it.
"""

from datetime import date, datetime
from functools import partial
from typing import Any

from django.db.models import (
    Case,
    Count,
    Expression,
    F,
    IntegerField,
    Q,
    QuerySet,
    Sum,
    Value,
    When,
    Window,
)
from django.db.models.functions import Coalesce, Rank
from django.utils import timezone

from accounts import bulk_work
from games import days
from games.models import Challenge
from leaderboards import ordering
from leaderboards.models import Entry, FinalRank, Season, Standing, Tally
from leaderboards.periods import BEGINNING, Period
from leaderboards.selectors.counting import listed_entries
from leaderboards.services.bulk import make_room_to_sort, replace_rows
from leaderboards.services.entries import enter_unrecorded, lock_tally, new_edition
from leaderboards.services.screening import screen_timed_out

FULL_POINTS = ordering.FULL_POINTS


def close_board(challenge: Challenge) -> None:
    make_room_to_sort()
    enter_unrecorded(challenge)
    if screen_timed_out(challenge):
        with bulk_work.step():
            new_edition(lock_tally(challenge.pk))
    rank_day(challenge.pk, challenge.settled_at)


def refresh(now: datetime | None = None) -> None:
    settled = Tally.objects.filter(challenge__settled_at__isnull=False)
    unranked = settled.exclude(ranked_edition=F("edition")).values_list("pk", flat=True)
    try:
        bulk_work.each_apart(unranked, partial(rank_day, now=now))
    finally:
        variant_ids = set(_uncounted().values_list("challenge__variant", flat=True))
        bulk_work.each_apart(variant_ids, _count_seasons)


def rank_day(challenge_id: int, now: datetime | None = None) -> None:
    with bulk_work.whole():
        tally = lock_tally(challenge_id)
        if tally.ranked_edition != tally.edition:
            _write_final_ranks(tally.challenge, now or timezone.now())
            # On SQLite a result may have joined meanwhile, and then the day is ranked again.
            unchanged = Tally.objects.filter(pk=challenge_id, count=tally.count)
            unchanged.update(ranked_edition=tally.edition)


def _write_final_ranks(challenge: Challenge, now: datetime) -> None:
    make_room_to_sort()
    entries = listed_entries(challenge).filter(challenge__void_reason="").order_by("id")
    field = entries.filter(cleared__gt=0).count()
    # Those who cleared nothing sort last, so they are neither in the field nor beaten.
    beaten = field - Window(Count("*"), order_by="sort_key")
    points: Expression = Case(
        When(cleared__gt=0, then=FULL_POINTS * (beaten + 1) / max(field, 1)), default=0
    )
    if _points_are_final(challenge, now):
        points = Coalesce("final__points", points, output_field=IntegerField())
    replace_rows(
        FinalRank.objects.filter(entry__challenge=challenge, entry__superseded=False),
        entries,
        entry_id=F("id"),
        rank=Window(Rank(), order_by="sort_key"),
        points=points,
    )


def _points_are_final(challenge: Challenge, now: datetime) -> bool:
    """Once its week or month is over, a result that leaves a day changes nobody else's points."""
    first_end = min(period.next_start(challenge.date) for period in (Period.WEEK, Period.MONTH))
    return now >= days.deadline(first_end - days.ONE_DAY)


def _uncounted() -> QuerySet[Tally]:
    return Tally.objects.exclude(ranked_edition=None).exclude(counted_edition=F("ranked_edition"))


def _count_seasons(variant_id: str) -> None:
    with bulk_work.whole():
        _count_uncounted_days(variant_id)


def _count_uncounted_days(variant_id: str) -> None:
    # A second worker waits for the all-time row, and then finds nothing left to do.
    all_time = _season(variant_id, Period.ALL, BEGINNING)
    uncounted = _uncounted().filter(challenge__variant=variant_id).select_related("challenge")
    tallies = list(uncounted.order_by("pk"))
    if not tallies:
        return
    make_room_to_sort()
    for period in (Period.WEEK, Period.MONTH):
        for start in {period.start(tally.challenge.date) for tally in tallies}:
            _count_days(_season(variant_id, period, start), period.next_start(start))
    months = Standing.objects.filter(season__variant=variant_id, season__period=Period.MONTH)
    _rewrite(all_time, months, points=Sum("points"), played=Sum("played"), wins=Sum("wins"))
    # The edition is the one read above, so a day that was ranked again meanwhile stays uncounted.
    for tally in tallies:
        with bulk_work.step():
            Tally.objects.filter(pk=tally.pk).update(counted_edition=tally.ranked_edition)


def _season(variant_id: str, period: Period, start: date) -> Season:
    seasons = Season.objects.select_for_update()
    return seasons.get_or_create(variant=variant_id, period=period, start=start)[0]


def _count_days(season: Season, end: date) -> None:
    challenges = Challenge.objects.filter(
        variant=season.variant, date__gte=season.start, date__lt=end
    )
    ranked = Entry.objects.filter(
        challenge__in=list(challenges), superseded=False, final__isnull=False
    )
    with_ranks = challenges.filter(tally__ranked_edition__isnull=False)
    season.counted_through = max(with_ranks.values_list("date", flat=True), default=None)
    season.crowned = False
    wins = Count("id", filter=Q(won=True))
    _rewrite(season, ranked, points=Sum("final__points"), played=Count("id"), wins=wins)


def _rewrite(season: Season, source: QuerySet[Any], **totals: Any) -> None:
    sums = {f"total_{name}": total for name, total in totals.items()}
    season.players = replace_rows(
        season.standings.all(),
        source.values("player").annotate(**sums).order_by("player_id"),
        player_id="player",
        season_id=Value(season.pk),
        rank=Window(Rank(), order_by="-total_points"),
        **{name: f"total_{name}" for name in totals},
    )
    season.save(update_fields=["players", "counted_through", "crowned"])
