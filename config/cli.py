"""The `tens` command, and manage.py."""

import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError, ProgrammingError, connection
from django.db.migrations.exceptions import MigrationSchemaMissing

from config.backups import locks
from core.version import VERSION

UNUSABLE = (OperationalError, ProgrammingError, MigrationSchemaMissing)
DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def main() -> None:
    command = sys.argv[1:2]
    # Django would give its own, after any command.
    if command == ["version"] or "--version" in sys.argv:
        print(VERSION)
        return
    try:
        # Django would swallow a bad setting here and report an unknown command instead.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as problem:
        sys.exit(f"Tens cannot start: {problem}")
    except PermissionError as problem:
        sys.exit(f"Tens cannot start: {problem}. Run it as the user who owns TENS_DATA_DIR.")
    if command != ["restore"]:
        locks.mark_in_use()
    try:
        execute_from_command_line()
    except (DatabaseError, MigrationSchemaMissing) as problem:
        is_damaged = getattr(problem.__cause__, "sqlite_errorname", "").startswith(DAMAGED)
        if "--traceback" in sys.argv or not (is_damaged or isinstance(problem, UNUSABLE)):
            raise
        cause = str(problem).partition("\n")[0]
        if is_damaged:
            sys.exit(f"The database is damaged ({cause}). Stop the site, and run `tens restore`.")
        sys.exit(f"The database cannot be used ({cause}). {_what_to_check()}")


def _what_to_check() -> str:
    if connection.vendor == "sqlite":
        where = f"It is in {settings.DATA_DIR}: check TENS_DATA_DIR, that this user owns its files"
    else:
        where = "Check DATABASE_URL, that its user owns the database"
    return f"{where}, and that `tens serve` or `tens migrate` has run."
