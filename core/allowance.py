import time
from collections.abc import Iterator
from contextlib import contextmanager


class Allowance:
    """A share of this process's time for some kind of work, of which a little can be saved up."""

    def __init__(self, share: float, *, burst_seconds: float) -> None:
        self._share, self._burst_seconds = share, burst_seconds
        # When all that has been spent will have been earned.
        self._paid_off_at = 0.0

    def is_left(self) -> bool:
        return (self._paid_off_at - time.monotonic()) * self._share < self._burst_seconds

    @contextmanager
    def spent(self) -> Iterator[None]:
        # Not processor time: the database's work counts too, and a busy machine allows less.
        began = time.monotonic()
        yield
        cost = (time.monotonic() - began) / self._share
        self._paid_off_at = max(self._paid_off_at, time.monotonic()) + cost
