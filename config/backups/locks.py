"""Locks on the data folder. The system lets go of them when their processes end."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings

from config.backups import files


def mark_in_use() -> None:
    """For as long as this process lives, or any that it becomes or starts. Waits for a restore."""
    # A disk that is too full for the file must not stop the site.
    with suppress(OSError):
        descriptor = _opened("in-use.lock")
        os.set_inheritable(descriptor, True)
        fcntl.flock(descriptor, fcntl.LOCK_SH)


@contextmanager
def alone() -> Iterator[None]:
    """Raises BlockingIOError if the folder is in use."""
    with _held("in-use.lock", fcntl.LOCK_EX | fcntl.LOCK_NB):
        yield


@contextmanager
def changing_backups() -> Iterator[None]:
    with _held("backups.lock", fcntl.LOCK_EX):
        yield


@contextmanager
def _held(name: str, how: int) -> Iterator[None]:
    descriptor = _opened(name)
    try:
        fcntl.flock(descriptor, how)
        yield
    finally:
        os.close(descriptor)


def _opened(name: str) -> int:
    file = settings.DATA_DIR / name
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    files.give_to_the_sites_user(file)
    return descriptor
