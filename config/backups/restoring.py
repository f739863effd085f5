"""Putting a backup in the embedded database's place."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings
from redis import RedisError

from config.backups import copying, files, keeping, locks
from config.backups.copying import BackupFailed
from core import backups
from core.backups import Kind
from core.redis_client import redis_at
from core.version import VERSION

IN_USE = "The site is running, or another command is using it. Stop it, and then restore."
# Rank indexes, and Django's cache.
REDIS_KEYS = ("tens:*", ":1:*")


def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Returns the folder that now holds what it replaced, if there was anything."""
    home = database.parent
    with (
        copying.explaining("The restore failed"),
        _site_stopped(database),
        files.scratch_folder(home / f".restore{files.DRAFT}") as ready,
    ):
        _fetch(backup, ready, now)
        _forget_what_was_derived()
        replaced = _keep(home, now)
        # Cut short from here on, it leaves no database, which the site refuses to start on.
        # The old one's log must never be found beside the new one.
        for name in (files.DATABASE, files.LOG, f"{files.DATABASE}-shm"):
            (home / name).unlink(missing_ok=True)
        files.sync(home)
        for name in (files.SECRET_KEY, files.DATABASE):
            if (ready / name).exists():
                (ready / name).replace(home / name)
        files.sync(home)
    return replaced


@contextmanager
def _site_stopped(database: Path) -> Iterator[None]:
    with ExitStack() as exits:
        try:
            exits.enter_context(locks.alone())
        except BlockingIOError:
            raise BackupFailed(IN_USE) from None
        if _is_open_elsewhere(database):
            raise BackupFailed(IN_USE)
        yield


def _is_open_elsewhere(database: Path) -> bool:
    """In a program that takes no lock of ours, such as a release before 3.0.0."""
    with suppress(BackupFailed):
        try:
            with copying.opened(database) as driver:
                driver.executescript(
                    "PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"
                )
        except sqlite3.Error as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _fetch(backup: Path, ready: Path, now: datetime) -> None:
    """What is checked is the very file that will be put in place."""
    for name in (files.DATABASE, files.LOG, files.SECRET_KEY):
        if (backup / name).exists():
            shutil.copyfile(backup / name, ready / name)
    try:
        if not ((ready / files.DATABASE).exists() and (ready / files.DATABASE).stat().st_size):
            raise BackupFailed(f"There is no database in {backup}.")
        history = copying.check(ready / files.DATABASE, called=backup)
        if newer := history.newer_release():
            raise BackupFailed(
                f"{backup} was written by {newer}, and this is Tens {VERSION}. "
                "Install that or a later one to restore it."
            )
    except BackupFailed as refusal:
        raise BackupFailed(f"{refusal} Nothing was changed.{_another(backup, now)}") from None
    for file in ready.iterdir():
        files.finish(file)


def _another(refused: Path, now: datetime) -> str:
    for backup in backups.usable(now, "sqlite"):
        if backup.path == refused:
            continue
        with suppress(BackupFailed):
            if not copying.check(backup.path / files.DATABASE, called=backup.path).newer_release():
                return f" The newest that can be restored: tens restore {backup.path.name}"
    return ""


def _forget_what_was_derived() -> None:
    if settings.REDIS_URL:
        try:
            redis = redis_at(settings.REDIS_URL)
            for key in (key for pattern in REDIS_KEYS for key in redis.scan_iter(pattern, 1000)):
                redis.unlink(key)
        except RedisError as error:
            raise BackupFailed(
                f"Nothing was restored: start Redis, whose ranks have to be cleared ({error})"
            ) from None
    shutil.rmtree(str(settings.CACHES["files"]["LOCATION"]), ignore_errors=True)


def _keep(home: Path, now: datetime) -> Path | None:
    """Byte for byte, since it may be damaged."""
    if not any((home / name).exists() for name in (files.DATABASE, files.LOG)):
        return None
    with keeping.own_folder():
        folder = keeping.next_folder(Kind.REPLACED, now)
        with files.new_folder(folder) as draft:
            for name in (files.DATABASE, files.LOG, files.SECRET_KEY):
                if (home / name).exists():
                    _link_or_copy(home / name, draft / name)
    return folder


def _link_or_copy(file: Path, to: Path) -> None:
    """A link needs no room on the disk."""
    try:
        to.hardlink_to(file.resolve())
    except OSError:
        shutil.copyfile(file, to)
