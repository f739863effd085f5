"""Keeping track of how each scheduled job is doing."""

from datetime import datetime, timedelta

from django.conf import settings

from core.models import JobFailure, JobRun

# Some jobs run every few seconds, and each write is a commit.
NOTED_EVERY = timedelta(seconds=10)
# How late a job may be. One large settlement may take minutes.
STALLED_AFTER = timedelta(minutes=5)


def note_success(task: str, now: datetime) -> None:
    if not JobRun.objects.filter(task=task, at__range=(now - NOTED_EVERY, now)).exists():
        JobRun.objects.update_or_create(task=task, defaults={"at": now})
    for failure in JobFailure.objects.filter(task=task):
        failure.delete()


def note_failure(task: str, now: datetime) -> None:
    JobFailure.objects.update_or_create(task=task, defaults={"at": now})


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
