"""The charts on the admin's page of daily figures."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

from frontend.charts import Chart, Datum, bar_chart, on_day
from leaderboards.figures.models import RETENTION_DAYS, DayFigures

register = template.Library()
CAPTIONS = {
    "players": _("Players a day, oldest first"),
    "new": _("New players"),
    "returning": _("Returning players"),
    "guests_signed_up": _("Guests who signed up"),
}


@register.inclusion_tag("admin/figure_charts.html")
def figure_charts(newest_first: Sequence[DayFigures]) -> dict[str, Any]:
    days = newest_first[::-1]
    return {
        "charts": [(caption, _chart(days, name)) for name, caption in CAPTIONS.items()],
        "retention": [(after, _share_back(days, after)) for after in RETENTION_DAYS],
    }


def _chart(days: Sequence[DayFigures], name: str) -> Chart:
    counts = [(day.date, getattr(day, name)) for day in days]
    return bar_chart([Datum(on_day(date, count), count) for date, count in counts])


def _share_back(days: Sequence[DayFigures], after: int) -> float | None:
    known = [day for day in days if day.back_after(after) is not None]
    new = sum(day.new for day in known)
    return sum(day.back_after(after) or 0 for day in known) / new if new else None
