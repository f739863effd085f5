"""The `tens` command, and manage.py."""

import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError, connection
from django.db.migrations.exceptions import MigrationSchemaMissing


def main() -> None:
    try:
        # Django would swallow a bad setting here and report an unknown command instead.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as problem:
        sys.exit(f"Tens cannot start: {problem}")
    except PermissionError as problem:
        sys.exit(f"Tens cannot start: {problem}. Run it as the user who owns TENS_DATA_DIR.")
    try:
        execute_from_command_line()
    except (OperationalError, ProgrammingError, MigrationSchemaMissing) as problem:
        if "--traceback" in sys.argv:
            raise
        cause = str(problem).partition("\n")[0]
        sys.exit(f"The database cannot be used ({cause}). {_what_to_check()}")


def _what_to_check() -> str:
    if connection.vendor == "sqlite":
        where = f"It is in {settings.DATA_DIR}: check TENS_DATA_DIR, that this user owns its files"
    else:
        where = "Check DATABASE_URL, that its user owns the database"
    return f"{where}, and that `tens serve` or `tens migrate` has run."
