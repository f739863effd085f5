"""Final ranks, and the seasons that are summed from them.

Both are derived, and each tally says what is out of date. So the job may run late, twice or be cut
short, and the next run mends it.
"""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Case, Count, F, Q, QuerySet, Sum, Value, When, Window
from django.db.models.functions import Rank

from games.models import Challenge
from leaderboards.models import Entry, FinalRank, Season, Standing, Tally
from leaderboards.periods import BEGINNING, Period
from leaderboards.selectors.counting import listed_entries
from leaderboards.services.bulk import insert_selected, make_room_to_sort
from leaderboards.services.entries import enter_unrecorded, lock_tally, new_edition
from leaderboards.services.screening import screen_timed_out

FULL_POINTS = 100


def close_board(challenge: Challenge) -> None:
    make_room_to_sort()
    enter_unrecorded(challenge)
    if screen_timed_out(challenge):
        new_edition(lock_tally(challenge.pk))
    rank_day(challenge.pk)


def refresh() -> None:
    settled = Tally.objects.filter(challenge__settled_at__isnull=False)
    for challenge_id in settled.exclude(ranked_edition=F("edition")).values_list("pk", flat=True):
        rank_day(challenge_id)
    for variant_id in set(_uncounted().values_list("challenge__variant", flat=True)):
        _count_seasons(variant_id)


@transaction.atomic
def rank_day(challenge_id: int) -> None:
    tally = lock_tally(challenge_id)
    if tally.ranked_edition == tally.edition:
        return
    make_room_to_sort()
    FinalRank.objects.filter(entry__challenge=challenge_id).delete()
    entries = listed_entries(challenge_id).filter(challenge__void_reason="").order_by("id")
    field = entries.filter(cleared__gt=0).count()
    # Those who cleared nothing sort last, so they are neither in the field nor beaten.
    beaten = field - Window(Count("*"), order_by="sort_key")
    share = FULL_POINTS * (beaten + 1) / max(field, 1)
    insert_selected(
        FinalRank,
        entries,
        entry_id=F("id"),
        rank=Window(Rank(), order_by="sort_key"),
        points=Case(When(cleared__gt=0, then=share), default=0),
    )
    tally.ranked_edition = tally.edition
    tally.save(update_fields=["ranked_edition"])


def _uncounted() -> QuerySet[Tally]:
    return Tally.objects.exclude(ranked_edition=None).exclude(counted_edition=F("ranked_edition"))


@transaction.atomic
def _count_seasons(variant_id: str) -> None:
    # Two workers take turns at the all-time row, and the second finds nothing left to do.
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
    for tally in tallies:
        # The edition that was read above: a day ranked again meanwhile stays uncounted.
        Tally.objects.filter(pk=tally.pk).update(counted_edition=tally.ranked_edition)


def _season(variant_id: str, period: Period, start: date) -> Season:
    seasons = Season.objects.select_for_update()
    return seasons.get_or_create(variant=variant_id, period=period, start=start)[0]


def _count_days(season: Season, end: date) -> None:
    challenges = Challenge.objects.filter(
        variant=season.variant, date__gte=season.start, date__lt=end
    )
    ranked = Entry.objects.filter(challenge__in=list(challenges), final__isnull=False)
    wins = Count("id", filter=Q(won=True))
    _rewrite(season, ranked, points=Sum("final__points"), played=Count("id"), wins=wins)


def _rewrite(season: Season, source: QuerySet[Any], **totals: Any) -> None:
    season.standings.all().delete()
    sums = {f"total_{name}": total for name, total in totals.items()}
    season.players = insert_selected(
        Standing,
        source.values("player").annotate(**sums).order_by("player_id"),
        player_id="player",
        season_id=Value(season.pk),
        rank=Window(Rank(), order_by="-total_points"),
        **{name: f"total_{name}" for name in totals},
    )
    season.save(update_fields=["players"])
