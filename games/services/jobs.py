"""Keeping track of how each scheduled job is doing."""

from datetime import datetime, timedelta

from games.models import JobFailure, JobRun

# Some jobs run every few seconds, and each write is a commit.
NOTED_EVERY = timedelta(seconds=10)


def note_success(task: str, now: datetime) -> None:
    if not JobRun.objects.filter(task=task, at__range=(now - NOTED_EVERY, now)).exists():
        JobRun.objects.update_or_create(task=task, defaults={"at": now})
    for failure in JobFailure.objects.filter(task=task):
        failure.delete()


def note_failure(task: str, now: datetime) -> None:
    JobFailure.objects.update_or_create(task=task, defaults={"at": now})
