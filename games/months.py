"""A month laid out as a calendar."""

from calendar import Calendar
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Max, Min, QuerySet
from django.http import HttpRequest

from games.models import Challenge

LONGEST = timedelta(days=31)


@dataclass(frozen=True)
class Month:
    first: date
    # Each day with what the caller wants shown for it (its mark), or None
    # where the week runs into another month.
    weeks: list[list[tuple[date, Any] | None]]
    earlier: date | None
    later: date | None


def month_of_challenges(
    request: HttpRequest, challenges: QuerySet[Challenge], today: date
) -> Month:
    """A month in which a day's mark is its list of challenges. Only that month's are read."""

    def by_day(first: date) -> dict[date, list[Challenge]]:
        marks = defaultdict(list)
        for challenge in challenges.filter(date__range=(first, first + LONGEST)).order_by("pk"):
            marks[challenge.date].append(challenge)
        return marks

    ends = challenges.aggregate(first=Min("date", default=today), last=Max("date", default=today))
    return month_asked_for(request, [*ends.values(), today], today, by_day)


def month_asked_for(
    request: HttpRequest,
    span: list[date],
    today: date,
    marks_from: Callable[[date], Mapping[date, Any]],
) -> Month:
    """The month in ?month=2027-01, kept within the span. `marks_from` is given its first day."""
    oldest, newest = min(span).replace(day=1), max(span).replace(day=1)
    try:
        first = min(max(date.fromisoformat(f"{request.GET.get('month')}-01"), oldest), newest)
    except ValueError:
        first = today.replace(day=1)
    marks = marks_from(first)
    weeks = [
        [(day, marks.get(day)) if day.month == first.month else None for day in week]
        for week in Calendar().monthdatescalendar(first.year, first.month)
    ]
    earlier = first - timedelta(days=1) if first > oldest else None
    return Month(first, weeks, earlier, first + LONGEST if first < newest else None)
