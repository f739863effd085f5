from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from config.backups import copying, keeping
from core.backups import Kind


class Command(BaseCommand):
    help = (
        "Copy the embedded database and the secret key into a new data folder. Safe while serving."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "folder", type=Path, nargs="?", help="By default, one among the site's own backups."
        )

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL: back it up with pg_dump.")
        database = Path(connection.settings_dict["NAME"])
        if not database.exists():
            raise CommandError(f"There is no database at {database}: check TENS_DATA_DIR.")
        # Refuses a newer release's database.
        connection.ensure_connection()
        if folder is None:
            folder = keeping.make(database, Kind.MANUAL, timezone.now())
        elif folder.exists():
            raise CommandError(f"{folder} exists: name a new folder.")
        else:
            with copying.explaining(f"Cannot make {folder}"):
                folder.parent.mkdir(parents=True, exist_ok=True)
            copying.copy(database, folder)
        self.stdout.write(f"Backed up to {folder}")
