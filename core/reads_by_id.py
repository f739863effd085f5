"""ORM queries for the rows with any of some UUIDs, built once and prepared.

The ids go as one parameter, so the SQL is the same however many there are.
"""

import json
from collections.abc import Callable, Collection
from typing import Any
from uuid import UUID

from django.db import connections
from django.db.models import Expression, QuerySet, UUIDField
from django.utils.functional import cached_property

from core import prepared_sql
from core.built_once import Statement
from core.prepared_sql import Row

_ID: "UUIDField[UUID, UUID]" = UUIDField()


class Ids(Expression):
    """Stands for the ids, on the right of an `__in`, while the query is built."""

    def __init__(self) -> None:
        super().__init__(output_field=_ID)

    def as_postgresql(self, compiler: Any, connection: Any) -> Statement:
        # The inner SELECT hides how many there are. A planner that sees it plans every call afresh.
        return "(SELECT unnest((SELECT %s::uuid[])))", [self]

    def as_sqlite(self, compiler: Any, connection: Any) -> Statement:
        return "(SELECT value FROM json_each(%s))", [self]


class ReadById:
    """Wraps a function that builds a values_list() around Ids. Given ids, it returns the rows."""

    def __init__(self, build: Callable[[Ids], QuerySet[Any, Any]]) -> None:
        self._build = build

    def __call__(self, ids: Collection[UUID]) -> list[Row]:
        compiler, (sql, parameters), converters = self._built
        # Like the ORM, it takes an id as text too, and finds nothing for None.
        db, hexes = connections["default"], [_ID.to_python(each).hex for each in ids if each]
        given = json.dumps(hexes) if db.vendor == "sqlite" else f"{{{','.join(hexes)}}}"
        rows = self._fetch(sql, [given if type(p) is Ids else p for p in parameters])
        # PostgreSQL's driver has already made Python's values.
        return list(compiler.apply_converters(rows, converters)) if db.vendor == "sqlite" else rows

    def _fetch(self, sql: str, parameters: list[Any]) -> list[Row]:
        return prepared_sql.fetch_all(sql, parameters)

    @cached_property
    def _built(self) -> tuple[Any, Statement, Any]:
        compiler: Any = self._build(Ids()).query.get_compiler("default")
        statement = compiler.as_sql()
        return compiler, statement, compiler.get_converters([each[0] for each in compiler.select])


class ReadManyById(ReadById):
    """For hundreds of rows, with no floats or bytes in them.

    Python's sqlite3 gives up the interpreter for each row, and in a busy process takes a
    millisecond to get it back. So SQLite is asked to pack them all into one.
    """

    def _fetch(self, sql: str, parameters: list[Any]) -> list[Row]:
        if connections["default"].vendor != "sqlite":
            return super()._fetch(sql, parameters)
        columns = ", ".join(f"c{number}" for number in range(len(self._built[0].select)))
        packing = f"SELECT json_group_array(json_array({columns})) FROM found"
        [(packed,)] = super()._fetch(f"WITH found ({columns}) AS ({sql}) {packing}", parameters)
        return list(json.loads(packed))
