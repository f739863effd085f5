"""The Celery app and its schedule.

Every job finds its work in the database, so a message may be lost, late or repeated.
"""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from celery import Celery, signals
from celery.exceptions import OperationalError
from celery.schedules import crontab
from django.apps import apps
from django.conf import settings
from django.utils import timezone

QUEUE_FOLDER: Path = settings.DATA_DIR / "queue"

SCHEDULE = {
    "games.tasks.settle_challenges": crontab(),
    "games.tasks.prepare_challenges": crontab(minute="*/15"),
    "accounts.tasks.prune_guests": crontab(minute=30, hour=3),
    # Often, and cheap when idle, so that no request ever has to wait on the broker.
    "leaderboards.tasks.refresh_rankings": timedelta(seconds=10),
}


def _broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        # Longer than the worker's one-second wait for a message, but never for ever.
        timeouts = {"socket_timeout": 5, "socket_connect_timeout": 2}
        return {"broker_url": settings.REDIS_URL, "broker_transport_options": timeouts}
    QUEUE_FOLDER.mkdir(exist_ok=True)
    return {
        "broker_url": "filesystem://localhost",
        "broker_transport_options": {
            "data_folder_in": str(QUEUE_FOLDER),
            "data_folder_out": str(QUEUE_FOLDER),
            "control_folder": str(settings.DATA_DIR / "queue-control"),
        },
    }


app = Celery("tens")
app.conf.update(
    **_broker(),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_ignore_result=True,
    # A message that cannot be sent is dropped: the next one does the same work.
    task_publish_retry=False,
    timezone=settings.TIME_ZONE,
    worker_enable_remote_control=False,
    # In memory: there is no file to be corrupted by a kill, and no history worth keeping.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        task: {"task": task, "schedule": schedule} for task, schedule in SCHEDULE.items()
    },
)
app.autodiscover_tasks()


@signals.beat_init.connect
def catch_up(**kwargs: Any) -> None:
    for task in SCHEDULE:
        with suppress(OperationalError):
            app.send_task(task)


@signals.setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone when anything listens to this signal."""


@signals.task_success.connect
def note_the_run(sender: Any, **kwargs: Any) -> None:
    # By name, since this module is imported before Django's models can be.
    runs = apps.get_model("games", "JobRun").objects
    runs.update_or_create(task=sender.name, defaults={"at": timezone.now()})
