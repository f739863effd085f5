from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from config.backups import files, restoring
from config.settings import environment
from core import backups


class Command(BaseCommand):
    help = "Put a backup in the embedded database's place, and keep what it replaces."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "backup",
            type=Path,
            nargs="?",
            help="A folder, or the name of one of the site's own backups. By default, the newest.",
        )

    def handle(self, *args: Any, backup: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "This site is on PostgreSQL: restore it with pg_restore, or under Compose with "
                "`docker compose run --rm backup restore`."
            )
        folder = chosen(backup)
        database = Path(connection.settings_dict["NAME"])
        replaced = restoring.restore(folder, database, timezone.now())
        self.stdout.write(f"Restored {folder}")
        if replaced:
            self.stdout.write(f"What it replaced is in {replaced}")
        key = database.with_name(files.SECRET_KEY)
        given = environment.text("TENS_SECRET_KEY")
        if given and key.exists() and key.read_text().strip() != given:
            self.stdout.write(f"To keep everyone logged in, set TENS_SECRET_KEY from {key}")


def chosen(name: Path | None) -> Path:
    if name is None:
        if newest := backups.newest(timezone.now()):
            return newest.path
        raise CommandError(
            f"There is no backup in {settings.BACKUP_DIR}: check TENS_DATA_DIR, or name a folder."
        )
    for folder in (name, settings.BACKUP_DIR / name):
        if folder.is_dir():
            return folder.resolve()
    raise CommandError(f"{name} is no folder, here or in {settings.BACKUP_DIR}.")
