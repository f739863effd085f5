"""The spans that a table can cover."""

from datetime import date, datetime, timedelta

from django.db import models
from django.urls import register_converter
from django.utils.translation import gettext_lazy as _

from games import days

BEGINNING = date(1970, 1, 1)


class Period(models.TextChoices):
    DAY = "day", _("Day")
    WEEK = "week", _("Week")
    MONTH = "month", _("Month")
    ALL = "all", _("All time")

    def start(self, day: date) -> date:
        """The first day of the span that holds this day. Weeks begin on Monday."""
        monday = day - timedelta(days=day.weekday())
        return {"day": day, "week": monday, "month": day.replace(day=1), "all": BEGINNING}[self]

    def next_start(self, day: date) -> date:
        if self is Period.ALL:
            return date.max
        return self.start(
            self.start(day) + timedelta(days={"day": 1, "week": 7, "month": 31}[self])
        )


SEASONS = (Period.WEEK, Period.MONTH, Period.ALL)


def first_day_with_open_points(now: datetime) -> date:
    """Once its week or month is over, a result that leaves a day changes nobody else's points."""
    unsettled = days.day_at(now - days.GRACE)
    return max(Period.WEEK.start(unsettled), Period.MONTH.start(unsettled))


class PeriodConverter:
    regex = "|".join(Period.values)

    def to_python(self, value: str) -> Period:
        return Period(value)

    def to_url(self, value: str) -> str:
        return str(value)


class SeasonConverter(PeriodConverter):
    regex = "|".join(SEASONS)


register_converter(PeriodConverter, "period")
register_converter(SeasonConverter, "season")
