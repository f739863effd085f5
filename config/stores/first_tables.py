"""A new embedded database, made straight from the models. Every migration would take seconds."""

from typing import Any

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def make_if_new() -> None:
    """Run `migrate` afterwards, for what follows it: permissions, groups and the site's row."""
    if connection.vendor != "sqlite" or connection.introspection.table_names():
        return
    migration: Any = MigrationRecorder.Migration
    graph = MigrationLoader(None).graph
    # One transaction, so that an interrupted start leaves the database as new.
    with connection.schema_editor() as editor:
        for model in (*apps.get_models(), migration):
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        migration.objects.bulk_create(migration(app=app, name=name) for app, name in graph.nodes)
