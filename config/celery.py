"""The Celery app and its schedule.

Every job finds its work in the database, so a message may be lost, late or repeated.
"""

import logging
import os
import signal
import time
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Lock, Thread
from typing import Any

from celery import Celery, Task, beat, signals
from celery.exceptions import Ignore, OperationalError
from celery.schedules import schedule
from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from config.settings import environment
from config.stores import job_queue

WORKER_NICENESS = 10

_UPTIME_BEGAN = datetime.now(UTC) - timedelta(seconds=time.monotonic())
_running: defaultdict[str, Lock] = defaultdict(Lock)


def _steady_now() -> datetime:
    """Neither summer time nor a clock that is set back may pause the schedule."""
    return _UPTIME_BEGAN + timedelta(seconds=time.monotonic())


SCHEDULE = {
    task: schedule(interval, nowfun=_steady_now)
    for task, interval in settings.JOB_INTERVALS.items()
}


class OneRunAtATime(Task):  # type: ignore[type-arg]
    """A slow job keeps to one of the worker's threads, and so holds up no other."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.request.called_directly:
            return super().__call__(*args, **kwargs)
        if not _running[self.name].acquire(blocking=False):
            raise Ignore
        try:
            return self.run(*args, **kwargs)
        finally:
            _running[self.name].release()


app = Celery("tens", task_cls=OneRunAtATime)
app.conf.update(
    **job_queue.broker_settings(),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_ignore_result=True,
    # A message that cannot be sent is dropped: the next one does the same work.
    task_publish_retry=False,
    timezone="UTC",
    worker_enable_remote_control=False,
    # No limit, since a worker with threads is slow to ask for more once it has reached one.
    worker_prefetch_multiplier=0,
    # In memory: there is no file to be corrupted by a kill, and no history worth keeping.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={task: {"task": task, "schedule": when} for task, when in SCHEDULE.items()},
)
app.set_default()
app.autodiscover_tasks()


@signals.beat_init.connect
def catch_up(**kwargs: Any) -> None:
    for task in SCHEDULE:
        with suppress(OperationalError):
            app.send_task(task)


@signals.worker_ready.connect
def keep_the_schedule_too(**kwargs: Any) -> None:
    """Under `tens serve`, where a process of its own would add a third to the site's memory."""

    def keep() -> None:
        try:
            # Only Celery's command line reads the setting. The default writes a file here.
            service = beat.Service(app, scheduler_cls=app.conf.beat_scheduler)  # type: ignore[arg-type]
            service.start()
        except Exception:
            logging.getLogger(__name__).exception("Beat has stopped.")
            # The supervisor then starts both again.
            os.kill(os.getpid(), signal.SIGTERM)

    if environment.switch(environment.WITH_BEAT, default=False):
        Thread(target=keep, name="beat", daemon=True).start()


@signals.worker_init.connect
def give_way_to_moves(**kwargs: Any) -> None:
    os.nice(WORKER_NICENESS)


@signals.worker_init.connect
def drop_earlier_releases_messages_quietly(**kwargs: Any) -> None:
    """One that names a job which has since been renamed may wait in the queue over an upgrade."""

    def is_worth_logging(record: logging.LogRecord) -> bool:
        error = record.exc_info and record.exc_info[1]
        if record.funcName == "on_unknown_task" and isinstance(error, KeyError):
            return error.args[0] in SCHEDULE
        return True

    logging.getLogger("celery.worker.consumer.consumer").addFilter(is_worth_logging)


@signals.setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone when anything listens to this signal."""


# By name, since this module is imported before Django's models can be.
@signals.task_success.connect
def note_the_run(sender: Any, **kwargs: Any) -> None:
    import_string("core.jobs.note_success")(sender.name, timezone.now())


@signals.task_failure.connect
def note_the_failure(sender: Any, **kwargs: Any) -> None:
    import_string("core.jobs.note_failure")(sender.name, timezone.now())
