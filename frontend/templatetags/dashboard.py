"""The figures on the admin's front page."""

from datetime import datetime
from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone

from accounts.outbox.selectors import undelivered
from games.models import JobRun
from games.races.selectors import history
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
        "racers_waiting": history.review_queue().count(),
        "days_prepared": overview.days_prepared(now),
        "jobs": _jobs(now),
        "undelivered": undelivered().count(),
        "stalled": overview.scheduler_is_stalled(now),
    }


def _jobs(now: datetime) -> list[tuple[JobRun, str | None]]:
    """Each with its trouble, if any. One that has never run has no time."""
    runs = {task: JobRun(task=task) for task in settings.JOB_INTERVALS}
    runs |= {run.task: run for run in overview.job_runs()}
    trouble = overview.jobs_in_trouble(now)
    return [(run, trouble.get(task)) for task, run in runs.items()]
