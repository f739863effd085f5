"""The figures on the admin's front page."""

from typing import Any

from django import template
from django.utils import timezone

from games.selectors import overview
from leaderboards.selectors.results import review_queue

register = template.Library()


@register.inclusion_tag("admin/dashboard.html", takes_context=True)
def dashboard(context: template.Context) -> dict[str, Any]:
    now = timezone.now()
    return {
        "perms": context["perms"],
        "today": overview.todays_play(now),
        "waiting": review_queue().count(),
        "days_prepared": overview.days_prepared(now),
        "jobs": overview.job_runs(),
        "stalled": overview.scheduler_is_stalled(now),
    }
