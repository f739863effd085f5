"""The boards, and what a player's own page needs."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import Player
from core.snapshots import snapshot
from games import days
from games.engine.variants import Variant
from games.models import VERDICTS_THAT_COUNT
from games.sprints.models import Best, Period, Run

ROWS_SHOWN = 50
# The player's id decides only between two moves of the same microsecond.
ORDER = ("-cleared", "reached_at", "player")


class Row(NamedTuple):
    # If the best is not listed: the rank that it would have.
    rank: int
    best: Best


class Board(NamedTuple):
    size: int
    rows: list[Row]
    me: Row | None


def bests(variant_id: str, period: Period, day: date) -> QuerySet[Best]:
    return Best.objects.filter(variant=variant_id, period=period, start=period.start(day))


def listed(variant_id: str, period: Period, day: date) -> QuerySet[Best]:
    # Not listed=True, which Django writes as a bare column that SQLite matches to no index.
    return bests(variant_id, period, day).filter(listed__in=[True])


def best_of(
    player: Player | None, variant: Variant, period: Period = Period.ALL, day: date | None = None
) -> Best | None:
    if player is None:
        return None
    own = bests(variant.id, period, day or date.max).filter(player=player)
    return own.select_related("player", "run").first()


@snapshot()
def board(
    variant: Variant,
    period: Period,
    day: date,
    viewer: Player | None,
    among: QuerySet[Player] | None = None,
    rows: int = ROWS_SHOWN,
) -> Board:
    """The site's, or the ranks of some players among themselves."""
    field = listed(variant.id, period, day)
    if among is not None:
        # By key, or the database may walk the whole board in search of a few.
        theirs = bests(variant.id, period, day).filter(player__in=among.order_by())
        field = Best.objects.filter(pk__in=list(theirs.values_list("pk", flat=True)), listed=True)
    top = field.select_related("player", "run").order_by(*ORDER)[:rows]
    own = best_of(viewer, variant, period, day)
    me = Row(_rank(own, field), own) if own else None
    return Board(field.count(), [Row(*row) for row in enumerate(top, 1)], me)


def _rank(best: Best, field: QuerySet[Best]) -> int:
    sooner = Q(reached_at__lt=best.reached_at) | Q(
        reached_at=best.reached_at, player__lt=best.player_id
    )
    ties_ahead = field.filter(sooner, cleared=best.cleared)
    return 1 + field.filter(cleared__gt=best.cleared).count() + ties_ahead.count()


def open_boards(now: datetime) -> set[tuple[Period, date]]:
    """Each with its first day. Yesterday's are among them, since a run may pass midnight."""
    today = days.day_at(now)
    return {
        (period, period.start(day)) for period in Period for day in (today, today - days.ONE_DAY)
    }


def is_on(run: Run, period: Period, start: date) -> bool:
    return period.start(days.day_at(run.started_at)) == start


def counting_runs(player_id: int, variant_id: str) -> QuerySet[Run]:
    """Best first. Tidying keeps them few."""
    return (
        Run.objects.filter(
            player=player_id,
            variant=variant_id,
            settled_at__isnull=False,
            session__cleared__gt=0,
            session__verdict__in=VERDICTS_THAT_COUNT,
        )
        .select_related("session")
        .order_by("-session__cleared", "reached_at")
    )


def latest_run(player: Player | None, variant: Variant) -> Run | None:
    if player is None:
        return None
    return player.runs.filter(variant=variant.id).order_by("-started_at").first()


def each_exported_run(player: Player) -> Iterator[dict[str, Any]]:
    """Their moves are with the other games. A seed would give away a running sprint's cards."""
    for run in player.runs.order_by("started_at").prefetch_related("bests"):
        yield {
            "game": run.session_id,
            "reached_at": run.reached_at,
            "seed": run.seed if run.settled_at else None,
            "best_of": [{"period": best.period, "start": best.start} for best in run.bests.all()],
        }
