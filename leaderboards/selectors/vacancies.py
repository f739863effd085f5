"""Stored ranks as players see them: closed up over those who have left since."""

from django.db.models import (
    Case,
    Expression,
    F,
    Func,
    IntegerField,
    OuterRef,
    QuerySet,
    Subquery,
    When,
)

from leaderboards.models import Entry, Vacancy


def day_rank() -> Expression:
    """For a query of entries. Null where the entry has no final rank.

    While a day's stored ranks are out of date, and perhaps half rewritten, the board is counted.
    """
    stored = closed_up("final__rank", Vacancy.objects.filter(challenge=OuterRef("challenge")))
    ahead = Entry.objects.filter(
        challenge=OuterRef("challenge"), listed=True, sort_key__lt=OuterRef("sort_key")
    )
    return Case(
        When(challenge__tally__ranked_edition=F("challenge__tally__edition"), then=stored),
        When(
            listed=True,
            challenge__settled_at__isnull=False,
            challenge__void_reason="",
            then=_count_of(ahead) + 1,
        ),
        output_field=IntegerField(),
    )


def season_rank() -> Expression:
    """For a query of standings."""
    return closed_up("rank", Vacancy.objects.filter(season=OuterRef("season")))


def closed_up(stored_rank: str, vacancies: QuerySet[Vacancy]) -> Expression:
    return F(stored_rank) - _count_of(vacancies.filter(rank__lt=OuterRef(stored_rank)))


def _count_of(rows: QuerySet[Entry] | QuerySet[Vacancy]) -> Subquery:
    # Count() would add a GROUP BY, and give no row where there is none to count.
    count = Func("pk", function="COUNT", output_field=IntegerField())
    return Subquery(rows.values_list(count), output_field=IntegerField())
