from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction


@contextmanager
def without_flush() -> Iterator[None]:
    """A transaction that does not wait for the disk. A power cut may lose it, and nothing else."""
    is_outermost = not connection.in_atomic_block
    with connection.cursor() as cursor, ExitStack() as exits:
        if is_outermost and connection.vendor == "sqlite":
            [usual] = cursor.execute("PRAGMA synchronous").fetchone()
            cursor.execute("PRAGMA synchronous = NORMAL")
            exits.callback(cursor.execute, f"PRAGMA synchronous = {usual}")
        exits.enter_context(transaction.atomic())
        if is_outermost and connection.vendor == "postgresql":
            cursor.execute("SET LOCAL synchronous_commit = off")
        yield
