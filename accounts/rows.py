"""Hand-written SQL, for the three statements that every move makes.

The ORM takes several times as long to build such a query as PostgreSQL takes to answer it.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import psycopg
from django.db import connection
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
    connection.ensure_connection()
    wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    with connection.wrap_database_errors, wrap(psycopg.Cursor(connection.connection)) as cursor:  # type: ignore[arg-type]
        cursor.execute(sql, parameters)
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row
