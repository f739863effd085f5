"""Hand-written SQL, for the statements that every move makes.

The ORM takes several times as long to build such a query as PostgreSQL takes to answer it.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import psycopg
from django.db import connection, connections
from django.db.models import Model


def is_available() -> bool:
    """Only PostgreSQL's driver returns values that need no conversion."""
    return connection.vendor == "postgresql"


@cache
def columns(model: type[Model], alias: str) -> str:
    """In the order that the model's from_db() takes them."""
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


def fetch(sql: str, parameters: Sequence[Any]) -> tuple[Any, ...] | None:
    """The first row. Unlike Django's own cursor, psycopg's has the server keep the plan."""
    db = connections["default"]
    db.ensure_connection()
    wrap: Any = db.make_debug_cursor if db.queries_logged else db.make_cursor
    raw = db.connection
    # A cursor is kept with its connection, since a new one works out its adapters afresh.
    if sql not in (cursors := raw.__dict__.setdefault("tens_cursors", {})):
        cursors[sql] = psycopg.Cursor(raw)
    with db.wrap_database_errors:
        wrap(cursors[sql]).execute(sql, parameters)
        row: tuple[Any, ...] | None = cursors[sql].fetchone()
    return row
