"""Which backups the site has. Each is named for when, and why, it was made.

An embedded site's are folders, made by `config.backups`. Compose's are files, made by
`config/backups/dumps.sh`. Either gets its name only once it is whole.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection

# The privacy page promises this. config/backups/dumps.sh has it too.
DAYS_KEPT = 7
OVERDUE_AFTER = timedelta(days=2)
# A backup that is dated further ahead than this was made under a wrong clock.
CLOCK_SLACK = timedelta(hours=1)
TIME_IN_NAME = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z)-([a-z-]+)(\.dump)?")


class Kind(StrEnum):
    NIGHTLY = "nightly"
    MANUAL = "manual"
    BEFORE_UPGRADE = "before-upgrade"
    # What a restore replaced. It may be damaged, so it does not count as a backup.
    REPLACED = "replaced"


class Backup(NamedTuple):
    made_at: datetime
    kind: Kind
    path: Path

    def age(self, now: datetime) -> timedelta:
        return max(timedelta(0), now - self.made_at)

    def is_overdue(self, now: datetime) -> bool:
        return self.age(now) > OVERDUE_AFTER


def stored(now: datetime, vendor: str) -> list[Backup]:
    """Newest first, and then any from the future."""
    soon = now + CLOCK_SLACK
    found = _named(as_dumps=vendor == "postgresql")
    return sorted(found, key=lambda backup: (backup.made_at < soon, backup), reverse=True)


def usable(now: datetime, vendor: str) -> list[Backup]:
    return [backup for backup in stored(now, vendor) if backup.kind != Kind.REPLACED]


def newest(now: datetime) -> Backup | None:
    return next(iter(usable(now, connection.vendor)), None)


def are_made(now: datetime) -> bool:
    """False on PostgreSQL outside Compose, where backups are the host's own affair."""
    return connection.vendor == "sqlite" or newest(now) is not None


def _named(*, as_dumps: bool) -> Iterator[Backup]:
    try:
        paths = list(settings.BACKUP_DIR.iterdir())
    except OSError:
        return
    for path in paths:
        if (name := _NAME.fullmatch(path.name)) and bool(name[3]) == as_dumps:
            with suppress(ValueError):
                made_at = datetime.strptime(name[1], TIME_IN_NAME).replace(tzinfo=UTC)
                yield Backup(made_at, Kind(name[2]), path)
