"""When the site copies itself, and which copies it keeps."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from config.backups import copying, files, locks
from core import backups
from core.backups import Backup, Kind

NIGHTLY_AT = time(3)
# An hour short, so that the job has been by before the days are up.
KEPT_FOR = timedelta(days=backups.DAYS_KEPT, hours=-1)
KEPT_OF_OTHER_KINDS = 3


def tend(database: Path, now: datetime) -> None:
    """A site that was off in the night makes that night's copy when it starts."""
    with own_folder():
        nightly = [backup.made_at for backup in _stored(now) if backup.kind == Kind.NIGHTLY]
        if not any(_last_night(now) <= at <= now + backups.CLOCK_SLACK for at in nightly):
            _add(database, Kind.NIGHTLY, now)
        # Never reached while copying fails, when the old ones may be all that is left.
        _prune(now)


def make(database: Path, kind: Kind, now: datetime) -> Path:
    with own_folder():
        folder = _add(database, kind, now)
        if kind == Kind.BEFORE_UPGRADE:
            _drop_earlier_tries(folder, now)
        _prune(now)
    return folder


@contextmanager
def own_folder() -> Iterator[None]:
    """Only one process at a time changes it."""
    with copying.explaining(f"{settings.BACKUP_DIR} cannot be used"), locks.changing_backups():
        if not settings.BACKUP_DIR.exists():
            settings.BACKUP_DIR.mkdir(mode=0o700, parents=True)
            files.give_to_the_sites_user(settings.BACKUP_DIR)
        for draft in settings.BACKUP_DIR.glob(f".*Z-*{files.DRAFT}"):
            shutil.rmtree(draft)
        yield


def next_folder(kind: Kind, now: datetime) -> Path:
    """No two have the same second, so their names give their order."""
    taken = {backup.made_at for backup in _stored(now)}
    moment = now.astimezone(UTC).replace(microsecond=0)
    moment = max(
        [moment, *(at + timedelta(seconds=1) for at in taken if at <= now + backups.CLOCK_SLACK)]
    )
    return Path(settings.BACKUP_DIR, f"{moment.strftime(backups.TIME_IN_NAME)}-{kind}")


def _add(database: Path, kind: Kind, now: datetime) -> Path:
    folder = next_folder(kind, now)
    with copying.explaining("No backup was made"):
        _make_room(database, now)
    copying.copy(database, folder)
    return folder


def _make_room(database: Path, now: datetime) -> None:
    """The oldest go, but only if that is enough, and only for a sound database."""
    lacking = copying.bytes_lacking(database, settings.BACKUP_DIR)
    spare = _all_but_the_newest(now)
    if not 0 < lacking <= sum(map(_size, spare)):
        return
    copying.check(database, called=database)
    while lacking > 0:
        oldest = spare.pop()
        lacking -= _size(oldest)
        files.delete(oldest.path)


def _prune(now: datetime) -> None:
    spare = _all_but_the_newest(now)
    seen: Counter[Kind] = Counter()
    expired = False
    for backup in _stored(now):
        seen[backup.kind] += 1
        most = backups.DAYS_KEPT if backup.kind == Kind.NIGHTLY else KEPT_OF_OTHER_KINDS
        # Those that a wrong clock dated in the future come last, and go with the first to expire.
        expired = expired or now - backup.made_at > KEPT_FOR
        if backup in spare and (expired or seen[backup.kind] > most):
            files.delete(backup.path)


def _drop_earlier_tries(latest: Path, now: datetime) -> None:
    """An upgrade that fails at every restart must not push out the copy from before it began."""
    stage = copying.history(latest / files.DATABASE)
    for backup in _stored(now):
        if backup.kind == Kind.BEFORE_UPGRADE and backup.path != latest:
            with suppress(sqlite3.Error, copying.BackupFailed):
                if copying.history(backup.path / files.DATABASE) == stage:
                    files.delete(backup.path)


def _all_but_the_newest(now: datetime) -> list[Backup]:
    usable = backups.usable(now, "sqlite")
    return [backup for backup in _stored(now) if usable and backup != usable[0]]


def _stored(now: datetime) -> list[Backup]:
    return backups.stored(now, "sqlite")


def _size(backup: Backup) -> int:
    return sum(file.stat().st_size for file in backup.path.iterdir())


def _last_night(now: datetime) -> datetime:
    zone = timezone.get_default_timezone()
    today = now.astimezone(zone).date()
    nights = (datetime.combine(today - timedelta(days=ago), NIGHTLY_AT, zone) for ago in (0, 1))
    return next(night for night in nights if night <= now)
