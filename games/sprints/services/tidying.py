"""Deleting the runs that nothing needs any more, so that storage does not grow with play."""

from datetime import datetime, timedelta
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
    # A guest's marked games are in no queue, so only those that are needed anyway are kept.
    is_open = Q(is_waiting=True, session__player__username__isnull=False)
    files = Review.objects.filter(is_open | Q(decisions__isnull=False), session__run__in=runs)
    before_the_referee = set(files.values_list("session", flat=True))
    played = runs.filter(session__cleared__gt=0).order_by("-started_at")
    needed = before_the_referee | set(played.values_list("session", flat=True)[:LATEST_KEPT])
    # A marked run may well fall, so it takes none of the places.
    others = [
        run
        for run in selectors.counting_runs(player_id, variant_id)
        if run.session_id not in before_the_referee
    ]
    for period, start in selectors.open_boards(now):
        on_board = [run.session_id for run in others if selectors.is_on(run, period, start)]
        needed.update(on_board[:BEST_KEPT])
    return needed
