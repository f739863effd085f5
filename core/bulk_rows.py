"""Writing many rows without loading them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Model, QuerySet

from core import bulk_work

ROWS_A_STEP = 500


class Select(NamedTuple):
    columns: list[str]
    sql: str
    parameters: Sequence[Any]


def insert_selected(model: type[Model], source: QuerySet[Any, Any], **columns: Any) -> int:
    """INSERT … SELECT, which the ORM lacks. Takes an expression for each column.

    A large source is best ordered by the model's primary key, so that its index fills in sequence.
    """
    try:
        return insert(model, select_of(source, **columns))
    except EmptyResultSet:
        return 0


def select_of(source: QuerySet[Any, Any], **columns: Any) -> Select:
    return Select(list(columns), *source.values_list(*columns.values()).query.sql_with_params())


def insert(model: type[Model], rows: Select) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {_target(model, rows.columns)} {rows.sql}", rows.parameters)
        return int(cursor.rowcount)


def replace_rows(old: QuerySet[Any], new: Select) -> int:
    """Puts the new rows, which may depend on the old ones, in their place. Returns how many.

    Call it inside bulk_work.whole(). On SQLite it is many transactions, so the caller must
    keep readers away from these rows meanwhile.
    """
    if not (bulk_work.has_one_write_lock() or old.exists()):
        return insert(old.model, new)
    names, table = _names(new.columns), old.model._meta.db_table
    with connection.cursor() as cursor:
        _make_scratch(cursor, "tens_wanted", f"SELECT {names} FROM {table} LIMIT 0")
        cursor.execute(f"INSERT INTO tens_wanted {new.sql}", new.parameters)
        count = int(cursor.rowcount)
        if bulk_work.has_one_write_lock():
            _apply_differences(cursor, old, new.columns)
        else:
            old.delete()
            cursor.execute(f"INSERT INTO {table} ({names}) SELECT * FROM tens_wanted")
        cursor.execute("DROP TABLE tens_wanted")
    return count


def set_column(model: type[Model], column: str, by_id: Mapping[int, int | None]) -> None:
    """Gives each row its own value, in steps. bulk_update() spends far longer building its SQL."""
    update = f"UPDATE {model._meta.db_table} SET {_names([column])} = %s WHERE id = %s"
    waiting = ((value, id_) for id_, value in by_id.items())
    while some := list(islice(waiting, ROWS_A_STEP)):
        with bulk_work.step(), connection.cursor() as cursor:
            cursor.executemany(update, some)


def _apply_differences(cursor: Any, old: QuerySet[Any], columns: list[str]) -> None:
    """Temporary tables take no write lock, so the comparing holds nobody up."""
    table, key = old.model._meta.db_table, _names([f.column for f in old.model._meta.pk_fields])
    select, parameters = old.values_list(*columns).query.sql_with_params()
    current = f"WITH current ({_names(columns)}) AS ({select})"
    changes = {
        f"DELETE FROM {table} WHERE ({key}) IN ({{}})": (
            f"{current} SELECT {key} FROM current EXCEPT SELECT {key} FROM tens_wanted"
        ),
        f"INSERT OR REPLACE INTO {_target(old.model, columns)} {{}}": (
            f"{current} SELECT * FROM tens_wanted EXCEPT SELECT * FROM current"
        ),
    }
    for change, rows in changes.items():
        _make_scratch(cursor, "tens_changes", rows, parameters)
        [count] = cursor.execute("SELECT COUNT(*) FROM tens_changes").fetchone()
        for first in range(0, count, ROWS_A_STEP):
            with bulk_work.step():
                some = "SELECT * FROM tens_changes WHERE rowid > %s AND rowid <= %s"
                cursor.execute(change.format(some), [first, first + ROWS_A_STEP])
        cursor.execute("DROP TABLE tens_changes")


def _make_scratch(cursor: Any, name: str, select: str, parameters: Sequence[Any] = ()) -> None:
    # One may be left from work that failed on this connection.
    cursor.execute(f"DROP TABLE IF EXISTS {name}")
    cursor.execute(f"CREATE TEMPORARY TABLE {name} AS {select}", parameters)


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
    return f"{model._meta.db_table} ({_names(columns)})"


def _names(columns: Sequence[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, columns))
