from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connections
from django.db.models.signals import post_migrate, pre_migrate
from django.dispatch import Signal
from django.utils import timezone

from config.backups import copying, keeping
from config.stores.fitness import history_of
from core.backups import Kind
from core.models import Release
from core.version import VERSION


class Command(migrate.Command):
    help = "Bring the database up to this release. An embedded one is backed up first."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--no-backup",
            action="store_false",
            dest="backs_up",
            help="Do not copy the embedded database first.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.backs_up = options["backs_up"]
        # Django sends these only when it is really migrating: not for --plan or --check.
        hooks: dict[Signal, Callable[..., None]] = {
            pre_migrate: self.before,
            post_migrate: self.note_the_release,
        }
        core = apps.get_app_config("core")
        for signal, hook in hooks.items():
            signal.connect(hook, sender=core)
        try:
            super().handle(*args, **options)
        finally:
            for signal, hook in hooks.items():
                signal.disconnect(hook, sender=core)

    def before(self, using: str, plan: list[Any], **kwargs: Any) -> None:
        connection = connections[using]
        history = history_of(connection.connection, connection.vendor)
        # With no migration to run, a new release still shuts the earlier one out.
        is_new_here = history.versions and VERSION not in history.versions
        is_upgrade = history.migrations and (plan or is_new_here)
        if is_upgrade and self.backs_up and connection.vendor == "sqlite":
            self.back_up(Path(connection.settings_dict["NAME"]))
        # Now too, since an upgrade that stops half-way has changed the database.
        self.note_the_release(using)

    def back_up(self, database: Path) -> None:
        try:
            folder = keeping.make(database, Kind.BEFORE_UPGRADE, timezone.now())
        except copying.BackupFailed as failure:
            raise CommandError(
                f"{failure} So the database was not upgraded. To go on without a backup: "
                "tens migrate --no-backup"
            ) from None
        self.stdout.write(f"Backed up to {folder}")

    def note_the_release(self, using: str, **kwargs: Any) -> None:
        if Release._meta.db_table in connections[using].introspection.table_names():
            Release.objects.using(using).get_or_create(version=VERSION)
