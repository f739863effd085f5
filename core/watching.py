"""Tables that many watch: each process works one out once for each change, however many look.

A look costs a fingerprint, which is a cheap reading of what the table rests on. One fingerprint
serves everyone who asked before it was taken, so the longer the queue, the less each reader costs.
"""

import time
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from hashlib import sha256
from threading import Lock
from typing import Generic, TypeVar

from django.http import HttpRequest

from core.allowance import Allowance
from core.snapshots import snapshot

Table = TypeVar("Table")

# When the request in hand joined its lane's queue, by time.monotonic(). None outside a lane.
ASKED_AT: ContextVar[float | None] = ContextVar("asked_at", default=None)
LAG_SECONDS = 1
# A table is crowded once it takes more than this share of the process's time.
SHARE, BURST_SECONDS = 0.05, 0.1
LONGEST_REST_SECONDS = 0.3


class Fresh(Enum):
    """What a reader must be shown."""

    # Everything, with what this very request has written.
    NOW = auto()
    # Everything that had happened when they asked.
    AS_ASKED = auto()
    # The same, but in a crowd a table that was right a second earlier will do.
    FOR_A_POLL = auto()


def for_a_program(request: HttpRequest) -> Fresh:
    """A program that says which reply it already has is polling."""
    return Fresh.FOR_A_POLL if "If-None-Match" in request.headers else Fresh.AS_ASKED


def fingerprint_of(*facts: object) -> str:
    """Changes with the facts, and is the same in every process."""
    return sha256(repr(facts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class _Copy(Generic[Table]):
    table: Table
    fingerprint: str
    checked_from: float
    rests_until: float


@dataclass
class _Shelf(Generic[Table]):
    copy: _Copy[Table] | None = None
    lock: Lock = field(default_factory=Lock)
    allowance: Allowance = field(
        default_factory=lambda: Allowance(SHARE, burst_seconds=BURST_SECONDS)
    )


class Watched(Generic[Table]):
    """The latest few tables of one kind. Readers share them, so they must not change them.

    It does not know who may see a table: check that first.
    """

    def __init__(self, *, most: int) -> None:
        self._shelf_for: Callable[[Hashable], _Shelf[Table]] = lru_cache(most)(lambda _: _Shelf())

    def get(
        self,
        key: Hashable,
        fingerprint: Callable[[], str],
        work_out: Callable[[str], Table],
        fresh: Fresh = Fresh.NOW,
    ) -> Table:
        """Both functions read one snapshot, and `work_out` is given the fingerprint."""
        shelf, asked_at = self._shelf_for(key), ASKED_AT.get()
        is_crowded = asked_at is not None and not shelf.allowance.is_left()
        oldest = time.monotonic() if asked_at is None or fresh is Fresh.NOW else asked_at
        if is_crowded and fresh is Fresh.FOR_A_POLL:
            oldest -= LAG_SECONDS
        while not ((copy := shelf.copy) and copy.checked_from > oldest):
            if copy and is_crowded:
                # Moves get the processor meanwhile, and the next copy serves all who queue up.
                # Not under the lock, which a big screen's stream must not wait for.
                time.sleep(max(0, copy.rests_until - time.monotonic()))
            with shelf.lock:
                if shelf.copy is copy:
                    with shelf.allowance.spent():
                        shelf.copy = _checked(copy, fingerprint, work_out)
                    return shelf.copy.table
        return copy.table


def _checked(
    old: _Copy[Table] | None, fingerprint: Callable[[], str], work_out: Callable[[str], Table]
) -> _Copy[Table]:
    began = time.monotonic()
    with snapshot():
        latest = fingerprint()
        table = old.table if old and old.fingerprint == latest else work_out(latest)
    ended = time.monotonic()
    return _Copy(table, latest, began, ended + min(3 * (ended - began), LONGEST_REST_SECONDS))
