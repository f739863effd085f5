"""The figures on the admin's front page."""

from datetime import datetime
from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from accounts.community.models import Destination, Invitation, Provider
from accounts.community.selectors import failed_posts, stored_site
from accounts.models import Player
from core import backups, jobs
from core.models import JobRun
from core.outbox.selectors import undelivered
from core.version import VERSION
from games import days
from games.fair_play.selectors import queue
from games.selectors import overview

register = template.Library()


@register.inclusion_tag("admin/dashboard.html", takes_context=True)
def dashboard(context: template.Context) -> dict[str, Any]:
    now = timezone.now()
    all_jobs = _jobs(now)
    backup = backups.newest(now)
    return {
        "perms": context["perms"],
        "set_up": _set_up(context["request"].user),
        "time_zone": settings.TIME_ZONE,
        "day_turns_at": days.closing(days.day_at(now)),
        "failed_posts": failed_posts(),
        "today": overview.todays_play(now),
        "waiting": queue().count(),
        "days_prepared": overview.days_prepared(now),
        "jobs_in_trouble": [(run, trouble) for run, trouble in all_jobs if trouble],
        "other_jobs": [(run, trouble) for run, trouble in all_jobs if not trouble],
        "jobs_to_come": sum(not (run.at or trouble) for run, trouble in all_jobs),
        "undelivered": undelivered().count(),
        "stalled": jobs.scheduler_is_stalled(now),
        "version": VERSION,
        "backup": backup,
        "backup_is_overdue": backup and backup.is_overdue(now),
        "makes_backups": backups.are_made(now),
    }


class Step(NamedTuple):
    label: str
    url: str
    is_done: object


def _set_up(organiser: Player) -> list[Step]:
    """Empty once every step is done, or the list has been hidden."""
    site = stored_site()
    if site.hides_set_up or not organiser.has_perm("community.change_site"):
        return []

    def setting(slug: str) -> str:
        return reverse("admin:community_site_operation", args=[site.pk, slug])

    def adding(label: str, model: Any) -> list[Step]:
        name = model._meta.model_name
        step = Step(label, reverse(f"admin:community_{name}_add"), model.objects.exists())
        return [step] if organiser.has_perm(f"community.add_{name}") else []

    steps = [
        Step("Name the site", setting("identity"), site.is_named),
        Step("Add your logo", setting("logo"), site.logo_digest),
        Step("Choose who may join", setting("access"), site.members_only is not None),
        *(adding("Invite people", Invitation) if site.members_only and not site.domains else []),
        *adding("Add your company’s log-in", Provider),
        *adding("Post to your chat", Destination),
    ]
    return [] if all(step.is_done for step in steps) else steps


def _jobs(now: datetime) -> list[tuple[JobRun, str | None]]:
    """Each with its trouble, if any. One that has yet to run is not called late."""
    runs = {task: JobRun(task=task) for task in settings.JOB_INTERVALS}
    runs |= {run.task: run for run in jobs.job_runs()}
    trouble = jobs.jobs_in_trouble(now)
    return [
        (run, trouble.get(task) if run.at or trouble.get(task) == "failing" else None)
        for task, run in runs.items()
    ]
