"""Prepared SQL, for the statements that every move leads to. It runs on both databases.

The ORM takes several times as long to build such a query as the database takes to answer it.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

import psycopg
from django.db import connections, transaction
from django.db.models import Model
from django.db.models.base import ModelState

Record = TypeVar("Record", bound=Model)
Row = Sequence[Any]


@cache
def columns(model: type[Model], alias: str) -> str:
    """All of a model's columns, in the order that instance() takes them."""
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


def fetch(sql: str, parameters: Row) -> tuple[Any, ...] | None:
    """The first row, as the driver gives it."""
    db = connections["default"]
    with db.wrap_database_errors:
        row: tuple[Any, ...] | None = _execute(db, sql, parameters).fetchone()
    return row


def fetch_all(sql: str, parameters: Row) -> list[Row]:
    db = connections["default"]
    with db.wrap_database_errors:
        rows: list[Row] = _execute(db, sql, parameters).fetchall()
    return rows


def instance(model: type[Record], row: Row) -> Record:
    """Makes a model of the values that columns() selected."""
    values = list(row)
    for place, convert, column in _converters(model):
        values[place] = convert(values[place], column, connections["default"])
    return as_model(model, values)


def as_model(model: type[Record], values: Row) -> Record:
    """Makes a model of Python's values for all of its fields, in their order."""
    # As unpickling does it. Model.__init__ costs more than the query did.
    record = model.__new__(model)
    vars(record).update(zip(_attributes(model), values, strict=True), _state=ModelState())
    record._state.db, record._state.adding = "default", False
    return record


def update_then_insert(update: str, parameters: Row, into: str, rows: Sequence[Row]) -> bool:
    """Inserts the rows only if the update matched, and commits both or neither."""
    db = connections["default"]
    if not rows:
        return bool(_execute(db, update, parameters).rowcount)
    values = "VALUES " + ", ".join([_slots(rows[0])] * len(rows))
    cells = [cell for row in rows for cell in row]
    if db.vendor == "postgresql":
        # One statement is a transaction of its own, which spares three round trips.
        both = f"WITH updated AS ({update} RETURNING 1) INSERT INTO {into}"
        both += f" SELECT new.* FROM updated, ({values}) new"
        return bool(_execute(db, both, [*parameters, *cells]).rowcount)
    with transaction.atomic(savepoint=False):
        matched = _execute(db, update, parameters).rowcount
        return bool(matched and _execute(db, f"INSERT INTO {into} {values}", cells).rowcount)


def insert_many(into: str, rows: Sequence[Row]) -> None:
    db = connections["default"]
    if db.vendor == "sqlite":
        rows = [[for_sqlite(db, value) for value in row] for row in rows]
    if rows:
        with db.cursor() as cursor:
            cursor.executemany(f"INSERT INTO {into} VALUES {_slots(rows[0])}", rows)


def _slots(row: Row) -> str:
    return f"({', '.join(['%s'] * len(row))})"


def _execute(db: Any, sql: str, parameters: Row) -> Any:
    if db.vendor == "postgresql":
        cursor = _preparing_cursor(db, sql)
    else:
        cursor, parameters = db.cursor(), [for_sqlite(db, value) for value in parameters]
    cursor.execute(sql, parameters)
    return cursor


def _preparing_cursor(db: Any, sql: str) -> Any:
    """Unlike Django's own cursor, psycopg's has the server keep the plan."""
    if db.connection is None:
        db.ensure_connection()
    wrap = db.make_debug_cursor if db.queries_logged else db.make_cursor
    # Kept with its connection, since a new cursor works out its adapters afresh.
    cursors = vars(db.connection).setdefault("tens_cursors", {})
    if sql not in cursors:
        cursors[sql] = psycopg.Cursor(db.connection)
        # Times then need no parsing, which Django does in Python.
        cursors[sql].format = psycopg.pq.Format.BINARY
    return wrap(cursors[sql])


def for_sqlite(db: Any, value: Any) -> Any:
    if isinstance(value, datetime):
        return db.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value


@cache
def _attributes(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _converters(model: type[Model]) -> list[tuple[int, Callable[..., Any], Any]]:
    """Django's own, for values that the driver returns as text. PostgreSQL needs none."""
    ops = connections["default"].ops
    selected = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    return [
        (place, convert, column)
        for place, column in enumerate(selected)
        for convert in ops.get_db_converters(column)
    ]
