"""A month laid out as a calendar."""

from calendar import Calendar
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest


@dataclass(frozen=True)
class Month:
    first: date
    # Each day with what the caller wants shown for it (its mark), or None
    # where the week runs into another month.
    weeks: list[list[tuple[date, Any] | None]]
    earlier: date | None
    later: date | None


def month_asked_for(request: HttpRequest, marks: Mapping[date, Any], today: date) -> Month:
    """The month in ?month=2027-01, kept within the months of the marks and today."""
    oldest, newest = (end([*marks, today]).replace(day=1) for end in (min, max))
    try:
        first = min(max(date.fromisoformat(f"{request.GET.get('month')}-01"), oldest), newest)
    except ValueError:
        first = today.replace(day=1)
    weeks = [
        [(day, marks.get(day)) if day.month == first.month else None for day in week]
        for week in Calendar().monthdatescalendar(first.year, first.month)
    ]
    earlier = first - timedelta(days=1) if first > oldest else None
    return Month(first, weeks, earlier, first + timedelta(days=31) if first < newest else None)
