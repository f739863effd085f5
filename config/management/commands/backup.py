from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection


class Command(BaseCommand):
    help = (
        "Copy the embedded database and the secret key into a new data folder. Safe while serving."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL: back it up with pg_dump.")
        database = Path(connection.settings_dict["NAME"])
        if not database.exists():
            raise CommandError(f"There is no database at {database}: check TENS_DATA_DIR.")
        try:
            folder.mkdir(mode=0o700, parents=True)
        except OSError as error:
            raise CommandError(
                f"Cannot make {folder} ({error.strerror}): name a new folder."
            ) from None
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(folder / database.name)])
        (folder / "secret-key").write_text(settings.SECRET_KEY)
        self.stdout.write(f"Backed up to {folder}")
