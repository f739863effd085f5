"""What follows a run's end: the referee's look, and then its place on the boards.

It replays the run, so it is never in the moves' lane. The next page that looks does it, or else
the job.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from core import bulk_work
from core.allowance import Allowance
from games.days import LONGEST_QUEUE
from games.engine.variants import VARIANTS
from games.fair_play import pacing
from games.fair_play.models import Sign
from games.fair_play.services import screening
from games.models import GameSession
from games.selectors.summaries import summary
from games.selectors.timelines import Timeline, timeline
from games.services import playing
from games.sprints.models import DURATION, Run
from games.sprints.services import bests

# More actions than a person has time for. Such a run is left to the job.
LONGEST_FOR_A_PAGE = 1_000
MOST_FOR_A_PAGE = 5

_FOR_OTHERS = Allowance(0.02, burst_seconds=0.2)


def settle_due(now: datetime) -> None:
    bulk_work.each_apart(list(_due(now - LONGEST_QUEUE)), lambda run: _settle_for_the_job(run, now))


def catch_up(viewer: Player | None, now: datetime) -> None:
    """Before a board is shown: the viewer's own runs, and others' while the process has time."""
    if viewer:
        for run in list(_short(_due(now).filter(player=viewer))):
            _settle(run, now)
    for run in list(_short(_due(now - LONGEST_QUEUE))) if _FOR_OTHERS.is_left() else ():
        if _FOR_OTHERS.is_left():
            with _FOR_OTHERS.spent():
                _settle(run, now)


def _due(late_by: datetime) -> QuerySet[Run]:
    is_over = Q(session__finished_at__isnull=False) | Q(started_at__lte=late_by - DURATION)
    return Run.objects.filter(is_over, settled_at=None).select_related("player")


def _short(runs: QuerySet[Run]) -> QuerySet[Run]:
    runs = runs.filter(session__version__lte=LONGEST_FOR_A_PAGE)
    return runs.order_by("-started_at")[:MOST_FOR_A_PAGE]


def _settle_for_the_job(run: Run, now: datetime) -> None:
    _settle(run, now)
    bulk_work.give_way()


def _settle(run: Run, now: datetime) -> None:
    # Its player may have just logged in, or been deleted.
    with suppress(GameSession.DoesNotExist):
        # Time given back may have moved its end.
        game = playing.current_session(run.player, run.session_id, now)
        if game.finished:
            log = timeline(game)
            _store(run, game, _signs(log), _reached_at(log), now)
            # Now, or coaching would have dozens of runs to replay at once.
            summary(game)


def _signs(log: Timeline) -> list[Sign]:
    """One run has as many moves as the several games that pacing usually needs."""
    is_paced = VARIANTS[log.session.variant].slots and pacing.shows_in([log])
    return screening.quick_signs(log) + ([Sign.TIMER_PACED] if is_paced else [])


def _reached_at(log: Timeline) -> datetime:
    game = log.session
    at_ms = next(point.at_ms for point in log.pace() if point.cleared >= game.cleared)
    return game.started_at + timedelta(milliseconds=at_ms)


@transaction.atomic
def _store(
    run: Run, game: GameSession, signs: list[Sign], reached_at: datetime, now: datetime
) -> None:
    bests.lock(run.player_id)
    as_read = Run.objects.filter(pk=run.pk, player=run.player_id, settled_at=None)
    if as_read.update(settled_at=now, reached_at=reached_at):
        screening.note(game, signs)
        bests.refresh(run.player_id, run.variant, now)
