"""Work on many rows that must not hold up a move.

SQLite has one write lock, which every move needs. So there, bulk work is a series of short
transactions with pauses between them, and must be safe to cut short and run again. PostgreSQL
locks only the rows concerned, so there it is one transaction.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from filelock import FileLock

Item = TypeVar("Item")
# SQLite looks at a busy lock again after 1, 2, 5, 10, 15 … ms, so a pause must outlast that.
SHORTEST_PAUSE_SECONDS = 0.015


def has_one_write_lock() -> bool:
    return connection.vendor == "sqlite"


def whole() -> AbstractContextManager[Any]:
    """Around a piece of work made of steps, so that two workers do not interleave theirs."""
    if has_one_write_lock() and not connection.in_atomic_block:
        return _workers_lock()
    return transaction.atomic()


@contextmanager
def step() -> Iterator[None]:
    """One short transaction. On SQLite, a pause follows in which waiting moves go through."""
    with transaction.atomic(savepoint=False):
        began = time.monotonic()
        yield
    give_way(2 * (time.monotonic() - began))


def give_way(seconds: float = 0) -> None:
    """Between two transactions, on SQLite: a pause in which waiting moves go through."""
    if has_one_write_lock() and not connection.in_atomic_block:
        time.sleep(max(SHORTEST_PAUSE_SECONDS, seconds))


def parts(rows: QuerySet[Any], size: int) -> Iterator[QuerySet[Any]]:
    """On SQLite, the rows `size` at a time, found with no lock held. On PostgreSQL, all at once.

    A part is chosen by key alone, so the caller checks again whatever may have changed meanwhile.
    """
    if not has_one_write_lock():
        yield rows
        return
    keys = iter(list(rows.values_list("pk", flat=True)))
    while some := list(islice(keys, size)):
        yield rows.model._base_manager.filter(pk__in=some)


def in_pages(rows: QuerySet[Any, Any], size: int = 500) -> Iterator[Any]:
    """Reads ordered rows in flat memory, and holds no cursor open between them."""
    for start in range(0, rows.count(), size):
        yield from rows[start : start + size]


def each_apart(items: Iterable[Item], work: Callable[[Item], object]) -> list[Item]:
    """An item that fails holds up no other: errors are raised together at the end.

    Returns the items for which the work returned something true.
    """
    done, errors = [], []
    for item in items:
        try:
            if work(item):
                done.append(item)
        except Exception as error:
            error.add_note(f"While working on {item}.")
            errors.append(error)
    if errors:
        raise errors[0] if len(errors) == 1 else ExceptionGroup("Several items failed.", errors)
    return done


@cache
def _workers_lock() -> FileLock:
    """One object, since a thread may then take it again while it holds it."""
    return FileLock(settings.DATA_DIR / "bulk-work.lock")
