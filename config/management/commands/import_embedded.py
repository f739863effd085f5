from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from accounts.models import Player
from config.settings import environment
from core.bulk_rows import insert_rows

EMBEDDED = "embedded"


class Command(BaseCommand):
    help = "Copy the data folder's embedded database into the empty PostgreSQL at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        source = environment.embedded_database(settings.DATA_DIR)
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        if not source["NAME"].exists():
            raise CommandError(f"There is no database at {source['NAME']}: check TENS_DATA_DIR.")
        connections.settings[EMBEDDED] = connections.configure_settings({"default": source})[
            "default"
        ]
        for database in ("default", EMBEDDED):
            call_command("migrate", database=database, verbosity=0)
        if Player.objects.exists():
            raise CommandError("That PostgreSQL database already has players: use an empty one.")

        models = apps.get_models(include_auto_created=True)
        tables = [model._meta.db_table for model in models]
        # The embedded side is locked for the whole copy, so it is one moment's data.
        with transaction.atomic(EMBEDDED), transaction.atomic(), connection.cursor() as cursor:
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
            for model in models:
                copy_table(model)
            for statement in [*connection.ops.sequence_reset_sql(no_style(), models), "ANALYZE"]:
                cursor.execute(statement)
        self.stdout.write(f"Copied {Player.objects.count():,} players and all that is theirs.")


def copy_table(model: type[Model]) -> None:
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    rows = model._base_manager.using(EMBEDDED).values_list(*(field.attname for field in fields))
    prepared = (
        [
            field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows.iterator()
    )
    insert_rows(model, [str(field.column) for field in fields], prepared)
