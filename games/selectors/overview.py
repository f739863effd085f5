"""How the site is doing, for the admin's front page and for monitoring."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Q

from games import days
from games.engine.variants import VARIANTS
from games.models import Challenge, GameSession, JobFailure, JobRun, Status

# How late a job may be. One large settlement may take minutes.
STALLED_AFTER = timedelta(minutes=5)


class Play(NamedTuple):
    players: int
    attempts: int
    finished: int
    won: int


def todays_play(now: datetime) -> Play:
    attempts = GameSession.objects.filter(challenge__date=days.day_at(now), superseded=False)
    counts = attempts.aggregate(
        players=Count("player", distinct=True),
        attempts=Count("*"),
        finished=Count("finished_at"),
        won=Count("status", filter=Q(status=Status.WON)),
    )
    return Play(**counts)


def days_prepared(now: datetime) -> int:
    """For the variant with the fewest, counting today."""
    coming = Challenge.objects.filter(date__gte=days.day_at(now))
    counts: dict[str, int] = dict(coming.values_list("variant").annotate(Count("date")))
    return min(counts.get(variant, 0) for variant in VARIANTS)


def job_runs() -> list[JobRun]:
    return list(JobRun.objects.order_by("task"))


def scheduler_is_stalled(now: datetime) -> bool:
    return not JobRun.objects.filter(at__gte=now - STALLED_AFTER).exists()


def jobs_in_trouble(now: datetime) -> dict[str, str]:
    """Each scheduled job whose last run failed ("failing"), or that is overdue ("late")."""
    last_run = {run.task: run.at for run in job_runs()}
    late = {
        task: "late"
        for task, interval in settings.JOB_INTERVALS.items()
        if task not in last_run or now - last_run[task] > interval + STALLED_AFTER
    }
    failing = JobFailure.objects.filter(task__in=settings.JOB_INTERVALS)
    return late | {failure.task: "failing" for failure in failing}
