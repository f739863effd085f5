from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from accounts.models import Player
from games.engine.variants import Variant
from leaderboards.models import Season, Standing
from leaderboards.periods import Period
from leaderboards.selectors.paging import Cursor, page_of


@dataclass(frozen=True)
class Table:
    count: int
    rows: list[Standing]
    next: Cursor | None
    me: Standing | None


def season_at(variant: Variant, period: Period, day: date) -> Season | None:
    return Season.objects.filter(variant=variant.id, period=period, start=period.start(day)).first()


def standings_of(season: Season | None) -> QuerySet[Standing]:
    if season is None:
        return Standing.objects.none()
    # A ban shows at once, though the ranks close up only when the job next runs.
    return season.standings.filter(player__is_active=True).select_related("player")


def season_table(
    variant: Variant, period: Period, day: date, viewer: Player | None, after: Cursor | None = None
) -> Table:
    season = season_at(variant, period, day)
    standings = standings_of(season)
    rows, next_page = page_of(standings, ("rank", "player_id"), after)
    me = next(iter(standings.filter(player=viewer)), None) if viewer else None
    return Table(season.players if season else 0, rows, next_page, me)
