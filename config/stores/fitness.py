"""Two databases that Tens refuses: one that a newer release wrote, and a lost one's empty place."""

import re
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import Error, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from core import backups
from core.version import VERSION

OUR_PACKAGES = ("accounts", "core", "games", "leaderboards")
_TABLES = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'table'",
    "postgresql": "SELECT relname FROM pg_class WHERE relkind = 'r' AND pg_table_is_visible(oid)",
}
_found_fit: set[tuple[str, str]] = set()


class UnfitDatabase(CommandError, OperationalError):
    """A command prints it in one line, and a request gets a 503."""


class History(NamedTuple):
    """What has been done to a database. Both are empty in a new one."""

    versions: set[str]
    migrations: set[tuple[str, str]]

    def newer_release(self) -> str | None:
        """Its name, if one has written the database."""
        latest = max(self.versions, key=_in_order, default=VERSION)
        if _in_order(latest) > _in_order(VERSION):
            return f"Tens {latest}"
        # A checkout between two releases has the earlier one's number.
        if unknown := _unknown(self.migrations):
            return f"a later build of Tens {latest} (with the migration {unknown[0]})"
        return None


def history_of(driver: Any, vendor: str) -> History:
    """Takes the driver's own connection, which may be to a backup."""
    with closing(driver.cursor()) as cursor:

        def rows(query: str) -> list[Any]:
            cursor.execute(query)
            return list(cursor.fetchall())

        tables = {name for (name,) in rows(_TABLES[vendor])}
        if "django_migrations" not in tables:
            return History(set(), set())
        versions = rows("SELECT version FROM core_release") if "core_release" in tables else []
        migrations = rows("SELECT app, name FROM django_migrations")
        return History({version for (version,) in versions}, set(migrations))


def check_first_connection(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Hears `connection_created`, so that no way into the database goes round it."""
    database = (connection.alias, str(connection.settings_dict["NAME"]))
    if database in _found_fit:
        return
    try:
        with connection.wrap_database_errors:
            history = history_of(connection.connection, connection.vendor)
        if not history.migrations:
            refuse_if_lost(connection.vendor)
        if newer := history.newer_release():
            restore = "`tens restore`" if connection.vendor == "sqlite" else "a restore"
            raise UnfitDatabase(
                f"This database was written by {newer}, and this is Tens {VERSION}. Install that "
                f"or a later one, or go back to a backup from before the upgrade with {restore}."
            )
    except Error:
        # Or the next query would find it open, and go ahead.
        connection.close()
        raise
    _found_fit.add(database)


def check_before_starting() -> None:
    """For a server, which may start while the database is away. It then checks as it connects."""
    with suppress(Error):
        try:
            connection.ensure_connection()
        except UnfitDatabase as refusal:
            raise CommandError(refusal) from None
    connection.close()


def refuse_if_lost(vendor: str) -> None:
    """For an empty database. A site that began afresh would outlive the old one's backups."""
    if backups.stored(timezone.now(), vendor):
        restore = "tens restore" if vendor == "sqlite" else "docker compose run --rm backup restore"
        raise UnfitDatabase(
            f"The database is missing or empty, but there are backups in {settings.BACKUP_DIR}. "
            f"Get the newest back with `{restore}`, or move them away to begin a new site."
        )


def _in_order(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _unknown(migrations: set[tuple[str, str]]) -> list[str]:
    """By the files' names, since importing them all would slow every start."""
    known = {
        app.label: {file.stem for file in Path(app.path, "migrations").iterdir()}
        for app in apps.get_app_configs()
        if app.name.partition(".")[0] in OUR_PACKAGES
    }
    return sorted(
        f"{app}.{name}" for app, name in migrations if app in known and name not in known[app]
    )
