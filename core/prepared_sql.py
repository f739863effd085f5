"""Prepared SQL, for the statements that every move leads to. It runs on both databases.

The ORM takes several times as long to build such a query as the database takes to answer it.
"""

import json
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any, TypeVar
from uuid import UUID

import psycopg
from django.db import connections
from django.db.models import Model
from django.db.models.base import ModelState

Record = TypeVar("Record", bound=Model)
Row = Sequence[Any]
# No limit at all. But PostgreSQL expects a tenth of the rows from a limit that it cannot see, and
# so looks each one up, where a plan that was kept from a small table would read the whole of it.
EXPECT_FEW = "LIMIT (SELECT NULL::integer)"


@cache
def columns(model: type[Model], alias: str) -> str:
    """All of a model's columns, in the order that instance() takes them."""
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


def rows_from_json(model: type[Model], names: Sequence[str], **other_types: str) -> str:
    """A SELECT of those columns. It takes one parameter from as_json(), however many rows."""
    db, fields = connections["default"], {f.column: f for f in model._meta.concrete_fields}
    if db.vendor == "sqlite":
        picked = (f"json_extract(value, '$.{name}') AS {name}" for name in (*names, *other_types))
        return f"SELECT {', '.join(picked)} FROM json_each(%s)"
    types = {name: fields[name].db_type(db) for name in names} | other_types
    typed = ", ".join(f"{name} {kind}" for name, kind in types.items())
    return f"SELECT * FROM json_to_recordset(%s::json) AS ({typed})"


def as_json(names: Sequence[str], rows: Sequence[Row]) -> str:
    db = connections["default"]
    as_text = partial(for_sqlite, db) if db.vendor == "sqlite" else str
    return json.dumps([dict(zip(names, row, strict=True)) for row in rows], default=as_text)


def any_of(kind: str) -> str:
    """For the right of an IN. It takes one parameter from listed(), however many keys there are."""
    if connections["default"].vendor == "sqlite":
        return "(SELECT value FROM json_each(%s))"
    # The inner SELECT hides how many there are. A planner that sees it plans every call afresh.
    return f"(SELECT unnest((SELECT %s::{kind}[])) {EXPECT_FEW})"


def listed(keys: Collection[UUID] | Collection[str]) -> Any:
    texts = [key.hex if isinstance(key, UUID) else key for key in keys]
    return json.dumps(texts) if connections["default"].vendor == "sqlite" else texts


def fetch_all(sql: str, parameters: Row) -> list[Row]:
    """As the driver gives them."""
    db = connections["default"]
    with db.wrap_database_errors:
        rows: list[Row] = _execute(db, sql, parameters).fetchall()
    return rows


def instance(model: type[Record], row: Row) -> Record:
    """Makes a model of the values that columns() selected."""
    if converters := _converters(model):
        row, db = list(row), connections["default"]
        for place, convert, column in converters:
            row[place] = convert(row[place], column, db)
    return as_model(model, row)


def as_model(model: type[Record], values: Row) -> Record:
    """Makes a model of Python's values for all of its fields, in their order."""
    # As unpickling does it. Model.__init__ costs more than the query did.
    record = model.__new__(model)
    vars(record).update(zip(_attributes(model), values, strict=True), _state=ModelState())
    record._state.db, record._state.adding = "default", False
    return record


def execute(sql: str, parameters: Row) -> None:
    _execute(connections["default"], sql, parameters)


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
