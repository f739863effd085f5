"""Writing many rows without loading them."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet


def insert_selected(model: type[Model], source: QuerySet[Any, Any], **columns: Any) -> int:
    """INSERT … SELECT, which the ORM lacks. Takes an expression for each column.

    A large source is best ordered by the model's primary key, so that its index fills in sequence.
    """
    select, parameters = source.values_list(*columns.values()).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {_target(model, list(columns))} {select}", parameters)
        return int(cursor.rowcount)


def make_room_to_sort() -> None:
    """For the rest of this transaction. PostgreSQL's default sends a large day's sorts to disk."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL work_mem = '192MB'; SET LOCAL jit = off")


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """COPY where there is one: several times as fast as bulk_create."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {_target(model, columns)} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        fields: list[Any] = [model._meta.get_field(column) for column in columns]
        prepared: Any = (
            [
                field.get_db_prep_save(value, cursor.db)
                for field, value in zip(fields, row, strict=True)
            ]
            for row in rows
        )
        slots = ", ".join(["%s"] * len(columns))
        cursor.executemany(f"INSERT INTO {_target(model, columns)} VALUES ({slots})", prepared)


def _target(model: type[Model], columns: Sequence[str]) -> str:
    return f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
