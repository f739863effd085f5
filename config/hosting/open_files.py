"""Every connection is an open file, and a process may have only so many."""

import os
import resource
import time
from contextlib import suppress

MOST_WANTED = 32_768
# For the database, Redis, templates and static files, which must never find none left.
KEPT_BACK = 128
LOOK_EVERY_SECONDS = 0.02


def raise_limit() -> None:
    """Services often start with a soft limit of 1,024, and may raise it to the hard one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = MOST_WANTED if hard == resource.RLIM_INFINITY else min(hard, MOST_WANTED)
    # macOS allows less than it says.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def most_connections() -> int:
    """For one web process. More wait in the kernel's queue until one closes."""
    limit = min(resource.getrlimit(resource.RLIMIT_NOFILE)[0], MOST_WANTED)
    return max(limit - KEPT_BACK, limit // 2)


class Crowd:
    """Counts the requests in hand. Near the limit, it keeps room for the next connection."""

    def __init__(self) -> None:
        self.requests = 0
        self.room = most_connections() * 3 // 4
        self._short, self._next_look = False, 0.0

    def __enter__(self) -> None:
        self.requests += 1

    def __exit__(self, *problem: object) -> None:
        self.requests -= 1

    def is_too_many(self) -> bool:
        return self.requests > self.room

    def is_short_of_files(self) -> bool:
        """Then connections are closed after their reply, so that idle ones cannot fill the rest."""
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + LOOK_EVERY_SECONDS
            # A new file gets the lowest free number, so at least that many are open.
            lowest_free = os.open(os.devnull, os.O_RDONLY)
            os.close(lowest_free)
            self._short = lowest_free > self.room
        return self._short
