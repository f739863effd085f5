from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


@contextmanager
def snapshot() -> Iterator[None]:
    """All reads inside see the database as it stood at the first of them. Write nothing inside.

    Unlike atomic(), it does not take SQLite's write lock. Inside a transaction it does nothing.
    """
    connection.ensure_connection()
    if _is_in_transaction():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
    try:
        yield
    finally:
        # Not a rollback, after which psycopg forgets its prepared statements.
        connection.commit()


def _is_in_transaction() -> bool:
    driver = connection.connection
    if connection.vendor == "sqlite":
        return bool(driver.in_transaction)
    return connection.in_atomic_block or bool(driver.info.transaction_status)
