from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import F, QuerySet

from accounts.models import Player
from core.snapshots import snapshot
from games.engine.variants import Variant
from leaderboards.models import Season, Standing, Tally
from leaderboards.periods import Period
from leaderboards.selectors.paging import Cursor, page_of
from leaderboards.selectors.vacancies import season_rank


@dataclass(frozen=True)
class Table:
    count: int
    rows: list[Standing]
    next: Cursor | None
    me: Standing | None


def season_at(variant: Variant, period: Period, day: date) -> Season | None:
    return Season.objects.filter(variant=variant.id, period=period, start=period.start(day)).first()


def standings_of(season: Season | None) -> QuerySet[Any]:
    """Read the season and these in one snapshot."""
    if season is None:
        return Standing.objects.none()
    rows = season.formerstandings if season.is_being_rewritten else season.standings
    # A count that was under way during a ban may have written the player's row back.
    return rows.filter(player__is_active=True).select_related("player")


def lines_of(player: Player) -> tuple[QuerySet[Any], QuerySet[Any]]:
    """Between them, the player's line in each season as readers see it."""
    return (
        player.standings.filter(season__is_being_rewritten=False),
        player.formerstandings.filter(season__is_being_rewritten=True),
    )


@snapshot()
def season_table(
    variant: Variant, period: Period, day: date, viewer: Player | None, after: Cursor | None = None
) -> Table:
    season = season_at(variant, period, day)
    standings = standings_of(season).annotate(closed_up=season_rank())
    rows, next_page = page_of(standings, ("rank", "player_id"), after)
    own = list(standings.filter(player=viewer)) if viewer else []
    for standing in rows + own:
        standing.rank = standing.closed_up
    return Table(season.players if season else 0, rows, next_page, next(iter(own), None))


def uncounted_days() -> QuerySet[Tally]:
    """Those whose final ranks have changed since the seasons were summed."""
    return Tally.objects.exclude(ranked_edition=None).exclude(counted_edition=F("ranked_edition"))
