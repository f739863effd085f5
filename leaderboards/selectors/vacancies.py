"""Stored ranks as players see them: closed up over those who have left since."""

from django.db.models import Expression, F, Func, IntegerField, OuterRef, QuerySet, Subquery

from leaderboards.models import Vacancy


def day_rank() -> Expression:
    """For a query of entries. Null where the entry has no final rank."""
    return closed_up("final__rank", Vacancy.objects.filter(challenge=OuterRef("challenge")))


def season_rank() -> Expression:
    """For a query of standings."""
    return closed_up("rank", Vacancy.objects.filter(season=OuterRef("season")))


def closed_up(stored_rank: str, vacancies: QuerySet[Vacancy]) -> Expression:
    ahead = vacancies.filter(rank__lt=OuterRef(stored_rank))
    # Count() would add a GROUP BY, and give no row where there is no vacancy.
    count = Func("rank", function="COUNT", output_field=IntegerField())
    return F(stored_rank) - Subquery(ahead.values_list(count), output_field=IntegerField())
