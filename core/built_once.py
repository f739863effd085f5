"""ORM queries that are built once and then only filled in, for starting and finishing a game.

Building such a query takes several times as long as answering it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Expression, Field, QuerySet

from core.prepared_sql import for_sqlite

Statement = tuple[str, list[Any]]


class Blank(Expression):
    """Stands for an argument while the query is built."""

    def __init__(self, place: int) -> None:
        super().__init__(output_field=Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> Statement:
        return "%s", [self]


def built_once(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., Statement]:
    """Makes `build` return its SQL and parameters. It may only hand its arguments to filters."""

    # A None changes the SQL, to IS NULL.
    @cache
    def with_blanks(*are_none: bool) -> tuple[str, tuple[Any, ...]]:
        blanks = (None if is_none else Blank(place) for place, is_none in enumerate(are_none))
        return build(*blanks).query.sql_with_params()

    def filled_in(*arguments: Any) -> Statement:
        sql, parameters = with_blanks(*(argument is None for argument in arguments))
        if connection.vendor == "sqlite":
            arguments = tuple(for_sqlite(connection, argument) for argument in arguments)
        return sql, [arguments[each.place] if type(each) is Blank else each for each in parameters]

    return filled_in
