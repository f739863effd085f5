"""Deleting the runs that nothing needs any more, so that storage does not grow with play."""

from collections import defaultdict
from datetime import datetime, timedelta
from itertools import product
from uuid import UUID

from django.db.models import Q

from core import bulk_work
from games.fair_play.models import Review
from games.models import GameSession
from games.sprints import selectors
from games.sprints.models import Best, Period, Run
from games.sprints.services import bests

# Until then a page may still show it, and someone report it.
KEPT_FOR = timedelta(minutes=15)
# For coaching.
LATEST_KEPT = 10
# On each open board: the best, and those that a verdict could fall back on.
BEST_KEPT = 5
BESTS_A_STEP = 300


def tidy(now: datetime) -> None:
    untidied = Run.objects.filter(is_tidied=False, settled_at__lte=now - KEPT_FOR)
    players = set(untidied.values_list("player", "variant"))
    bulk_work.each_apart(players, lambda each: _tidy_runs(*each, now))
    for period in (Period.DAY, Period.WEEK):
        oldest = min(start for each, start in selectors.open_boards(now) if each == period)
        past = Best.objects.filter(period=period, start__lt=oldest)
        if past.exists():
            for some in bulk_work.parts(past, BESTS_A_STEP):
                with bulk_work.step():
                    some.delete()


def _tidy_runs(player_id: int, variant_id: str, now: datetime) -> None:
    old = Run.objects.filter(player=player_id, variant=variant_id, settled_at__lte=now - KEPT_FOR)
    looked_at = set(old.values_list("session", flat=True))
    for session_id in looked_at - _needed(player_id, variant_id, now):
        with bulk_work.step():
            # A report or a verdict may have come meanwhile, and they take these locks.
            bests.lock(player_id)
            game = GameSession.objects.filter(pk=session_id, player=player_id)
            if game.select_for_update() and session_id not in _needed(player_id, variant_id, now):
                game.delete()
    with bulk_work.step():
        old.filter(session__in=looked_at, is_tidied=False).update(is_tidied=True)


def _needed(player_id: int, variant_id: str, now: datetime) -> set[UUID]:
    runs = Run.objects.filter(player=player_id, variant=variant_id)
    files = Review.objects.filter(session__run__in=runs)
    by_people = Q(is_waiting=True, reports__isnull=False) | Q(decisions__isnull=False)
    on_record = set(files.filter(by_people).values_list("session", flat=True))
    marked = set(files.values_list("session", flat=True))
    played = runs.filter(session__cleared__gt=0)
    latest = played.order_by("-started_at").values_list("session", flat=True)[:LATEST_KEPT]
    needed = on_record | set(latest)
    # A marked run may well fall and a held one be approved, so each sort has its own places.
    sorts = defaultdict(list)
    settled = played.exclude(settled_at=None).exclude(session__in=on_record)
    for run in settled.select_related("session").order_by("-session__cleared", "reached_at"):
        sorts[run.session.verdict, run.session_id in marked].append(run)
    for sort, (period, start) in product(sorts.values(), selectors.open_boards(now)):
        on_board = [run.session_id for run in sort if selectors.is_on(run, period, start)]
        needed.update(on_board[:BEST_KEPT])
    return needed
