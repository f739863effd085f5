"""Summing final ranks into the tables of a week, a month and all time.

A new day is added to the table as it stands, so a night's work does not grow with the site's age.
A day that changes after it was counted has its seasons summed afresh.
"""

from datetime import date

from django.db.models import F, IntegerField, Max, QuerySet, Value
from django.db.models.functions import Cast

from core import bulk_rows, bulk_work
from core.bulk_rows import Select, make_room_to_sort, replace_rows, select_of
from games.models import Challenge
from leaderboards.models import Entry, Season, Standing, Tally, Vacancy
from leaderboards.periods import SEASONS, Period
from leaderboards.selectors.seasons import uncounted_days

TOTALS = ("player_id", "points", "played", "wins")
# The ORM cannot sum over a union.
RANKED_SUMS = """
    WITH parts (player_id, points, played, wins) AS ({})
    SELECT player_id, SUM(points), SUM(played), SUM(wins), %s,
        RANK() OVER (ORDER BY SUM(points) DESC)
    FROM parts GROUP BY player_id ORDER BY player_id"""


def count_seasons(variant_id: str) -> None:
    with bulk_work.whole():
        # A second worker waits for the all-time row, and then finds nothing left to do.
        _locked_season(variant_id, Period.ALL, date.min)
        uncounted = uncounted_days().filter(challenge__variant=variant_id)
        tallies = list(uncounted.select_related("challenge").order_by("-challenge__date"))
        make_room_to_sort()
        for period in SEASONS:
            earliest = {period.start(each.challenge.date): each.challenge.date for each in tallies}
            for first_changed in earliest.values():
                _count(_locked_season(variant_id, period, first_changed), first_changed)
        # With the edition read above, so that a day which has changed since stays uncounted.
        for tally in sorted(tallies, key=lambda tally: tally.pk):
            with bulk_work.step():
                still_ranked = Tally.objects.filter(pk=tally.pk, ranked_edition__isnull=False)
                still_ranked.update(counted_edition=tally.ranked_edition)


def _locked_season(variant_id: str, period: Period, day: date) -> Season:
    seasons = Season.objects.select_for_update()
    return seasons.get_or_create(variant=variant_id, period=period, start=period.start(day))[0]


def _count(season: Season, first_changed: date) -> None:
    end = Period(season.period).next_start(season.start)
    span = Challenge.objects.filter(variant=season.variant, date__gte=season.start, date__lt=end)
    last_day = span.filter(tally__ranked_edition__isnull=False).aggregate(last=Max("date"))["last"]
    if last_day is None:
        # Its only day is being ranked again, and will then be counted.
        return
    span = span.filter(date__lte=last_day)
    # A rewriting that was cut short has left rows of both kinds.
    is_whole = not season.is_being_rewritten
    if is_whole and season.counted_through and season.counted_through < first_changed:
        new_days = span.filter(date__gt=season.counted_through)
        parts = [_totals(season.standings.all()), _results_of(new_days)]
    elif season.period == Period.ALL:
        months = Season.objects.filter(variant=season.variant, period=Period.MONTH)
        last_day = max(filter(None, [last_day, *months.values_list("counted_through", flat=True)]))
        parts = [_totals(Standing.objects.filter(season__in=list(months)))]
    else:
        parts = [_results_of(span)]
    _rewrite(season, parts, last_day)


def _totals(standings: QuerySet[Standing]) -> Select:
    return select_of(standings, **{name: name for name in TOTALS})


def _results_of(days: QuerySet[Challenge]) -> Select:
    # No day has the key 0. It keeps the query from being an empty one, which has no SQL.
    day_ids = [0, *days.values_list("pk", flat=True)]
    ranked = Entry.objects.filter(challenge__in=day_ids, superseded=False, final__isnull=False)
    wins = Cast("won", IntegerField())
    return select_of(
        ranked, player_id="player", points=F("final__points"), played=Value(1), wins=wins
    )


def _rewrite(season: Season, parts: list[Select], last_day: date) -> None:
    if bulk_work.has_one_write_lock() and not season.is_being_rewritten:
        _turn_readers_to_a_copy(season)
    sums = Select(
        [*TOTALS, "season_id", "rank"],
        RANKED_SUMS.format(" UNION ALL ".join(part.sql for part in parts)),
        [*(parameter for part in parts for parameter in part.parameters), season.pk],
    )
    season.players = replace_rows(season.standings.all(), sums)
    season.counted_through, season.crowned, season.is_being_rewritten = last_day, False, False
    with bulk_work.step():
        Vacancy.objects.filter(season=season).delete()
        season.save(update_fields=["players", "counted_through", "crowned", "is_being_rewritten"])
    copy = season.formerstandings.all()
    while copy.exists():
        with bulk_work.step():
            copy.filter(player__in=copy.values("player")[: bulk_rows.ROWS_A_STEP]).delete()


def _turn_readers_to_a_copy(season: Season) -> None:
    """SQLite rewrites the table in many transactions, and readers must see none but the last."""
    columns = (*TOTALS, "season_id", "rank")
    current = select_of(season.standings.all(), **{name: name for name in columns})
    bulk_rows.replace_rows(season.formerstandings.all(), current)
    with bulk_work.step():
        Season.objects.filter(pk=season.pk).update(is_being_rewritten=True)
