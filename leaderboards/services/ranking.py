"""Final ranks, and the job that keeps them and the seasons up to date.

Both are derived, and each tally says what is out of date. So the job may run late, twice or be cut
short, and the next run mends it.
"""

from datetime import datetime
from functools import partial
from itertools import islice

from django.db.models import Case, Count, Expression, F, IntegerField, QuerySet, When, Window
from django.db.models.functions import Coalesce, Rank

from core import bulk_work
from core.bulk_rows import make_room_to_sort, replace_rows, select_of
from games.models import Challenge
from games.points import FULL_POINTS, points_for
from leaderboards.models import Entry, FinalRank, Tally, Vacancy
from leaderboards.periods import first_day_with_open_points
from leaderboards.selectors.counting import Field, listed_entries
from leaderboards.selectors.seasons import uncounted_days
from leaderboards.services.entries import enter_unrecorded, lock_tally
from leaderboards.services.pace_checks import screen_timed_out
from leaderboards.services.seasons import count_seasons

BARRED_A_STEP = 100


def close_board(challenge: Challenge, now: datetime) -> None:
    make_room_to_sort()
    screen_timed_out(challenge)
    enter_unrecorded(challenge)
    rank_day(challenge.pk, now)


def refresh(now: datetime) -> None:
    settled = Tally.objects.filter(challenge__settled_at__isnull=False)
    unranked = settled.exclude(ranked_edition=F("edition")).values_list("pk", flat=True)
    try:
        bulk_work.each_apart(unranked, partial(rank_day, now=now))
    finally:
        variant_ids = set(uncounted_days().values_list("challenge__variant", flat=True))
        bulk_work.each_apart(variant_ids, count_seasons)


def rank_day(challenge_id: int, now: datetime) -> None:
    with bulk_work.whole():
        tally = lock_tally(challenge_id)
        if tally.ranked_edition != tally.edition:
            _write_final_ranks(tally.challenge, now)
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
    barred = challenge.entries.filter(
        listed=False, as_guest=False, saw_deal=False, superseded=False
    )
    if challenge.date < first_day_with_open_points(now):
        points = Coalesce("final__points", "kept_points", points, output_field=IntegerField())
        barred = barred.filter(kept_points=None)
    _score_the_barred(challenge, barred, field)
    rank = Window(Rank(), order_by="sort_key")
    replace_rows(
        FinalRank.objects.filter(entry__challenge=challenge, entry__superseded=False),
        select_of(entries, entry_id=F("id"), rank=rank, points=points),
    )
    Vacancy.objects.filter(challenge=challenge).delete()


def _score_the_barred(challenge: Challenge, barred: QuerySet[Entry], field: int) -> None:
    """Each gets what it would have if it alone came back."""
    waiting = iter(list(barred.only("sort_key", "cleared")))
    while some := list(islice(waiting, BARRED_A_STEP)):
        not_beaten = Field(challenge).ahead_of([entry.sort_key + 1 for entry in some])
        for entry in some:
            beaten = field - not_beaten[entry.sort_key + 1]
            entry.kept_points = points_for(beaten, field + 1) if entry.cleared else 0
        with bulk_work.step():
            Entry.objects.bulk_update(some, ["kept_points"])
