"""Once a day, closing stored ranks over vacancies, so that readers have few to count."""

from typing import Any

from django.db.models import QuerySet

from core import bulk_work
from leaderboards.models import FinalRank, Season, Vacancy
from leaderboards.periods import Period
from leaderboards.selectors.vacancies import closed_up
from leaderboards.services.entries import lock_tally

# A large site bans someone every day, and would rewrite its whole past every night.
MOST_PLAYERS = 5_000


def renumber() -> None:
    on_days = Vacancy.objects.filter(challenge__tally__count__lte=MOST_PLAYERS)
    bulk_work.each_apart(set(on_days.values_list("challenge", flat=True)), _renumber_day)
    seasons = Season.objects.filter(
        pk__in=Vacancy.objects.values("season"), players__lte=MOST_PLAYERS, is_being_rewritten=False
    )
    bulk_work.each_apart(seasons, _renumber_season)


def _renumber_day(challenge_id: int) -> None:
    with bulk_work.whole(), bulk_work.step():
        lock_tally(challenge_id)
        ranks = FinalRank.objects.filter(entry__challenge=challenge_id, entry__superseded=False)
        _close(ranks, Vacancy.objects.filter(challenge=challenge_id))


def _renumber_season(season: Season) -> None:
    with bulk_work.whole(), bulk_work.step():
        # Counting and withdrawing take this lock too.
        Season.objects.select_for_update().filter(variant=season.variant, period=Period.ALL).first()
        _close(season.standings.all(), Vacancy.objects.filter(season=season))


def _close(rows: QuerySet[Any], vacancies: QuerySet[Vacancy]) -> None:
    rows.update(rank=closed_up("rank", vacancies))
    vacancies.delete()
