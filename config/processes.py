"""The three processes that `tens serve` runs."""

import os
import sys

from django.conf import settings

from config.celery import QUEUE_FOLDER
from config.supervisor import Child

# `serve` says this in one line, where Celery takes seven.
PYTHON = [sys.executable, "-P", "-W", "ignore:You're running the worker with superuser"]
CELERY = [*PYTHON, "-m", "celery", "--quiet", "--app", "config.celery"]


def web(address: str, port: int) -> Child:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    options = {
        "--interface": "wsgi",
        "--host": address,
        "--port": port,
        "--workers": cores or 1,
        # More threads only contend for the interpreter; the second covers a slow password hash.
        "--blocking-threads": 2,
        "--workers-kill-timeout": 3,
        "--log-level": "error",
        # granian imports from here first, and the caller's folder may hold any other `config`.
        "--working-dir": settings.DATA_DIR,
    }
    flags = [f"{option}={value}" for option, value in options.items()]
    granian = [*PYTHON, "-m", "granian", "--no-ws", "--respawn-failed-workers"]
    return Child("web", [*granian, *flags, "config.wsgi:application"])


def worker() -> Child:
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return Child("worker", [*CELERY, "worker", "--pool=solo", *quiet], _drop_empty_messages)


def beat() -> Child:
    return Child("beat", [*CELERY, "beat"])


def _drop_empty_messages() -> None:
    """A kill can leave an empty file in the filesystem broker, and each would crash the worker."""
    for message in QUEUE_FOLDER.glob("*.msg"):
        if message.stat().st_size == 0:
            message.unlink(missing_ok=True)
