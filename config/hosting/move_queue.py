"""The moves that are waiting in this process. Those that come during one commit share the next."""

import asyncio
import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from wsgiref.types import WSGIEnvironment

from django.db import close_old_connections

from config.hosting import move_batches
from config.hosting.lanes import Crew
from config.hosting.move_batches import Guards, Passage
from config.hosting.wsgi_bridge import Reply

# The time taken to send a batch's replies is not given back, so a longer queue goes in parts.
MOST_A_BATCH = 32

Promise = asyncio.Future[Reply]


class MoveQueue:
    def __init__(self, crew: Crew, for_the_rest: Crew) -> None:
        self._crew, self._for_the_rest, self._guards = crew, for_the_rest, Guards()
        self._waiting: deque[tuple[Passage, Promise, float]] = deque()
        self._lock = threading.Lock()
        self._has_batch_under_way = False

    def submit(self, environ: WSGIEnvironment) -> Promise:
        """Call it on the event loop. A move that is cancelled before its batch is never made."""
        promise = asyncio.get_running_loop().create_future()
        self._waiting.append((Passage(environ, self._guards), promise, time.monotonic()))
        self._begin_batch_if_due()
        return promise

    def _begin_batch_if_due(self) -> None:
        with self._lock:
            if self._waiting and not self._has_batch_under_way:
                self._has_batch_under_way = True
                self._crew.submit(self._answer_batch).add_done_callback(Future.result)

    def _answer_batch(self) -> None:
        try:
            taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), MOST_A_BATCH))]
            promises = {
                passage: promise for passage, promise, _ in taken if not promise.cancelled()
            }
            close_old_connections()
            groups = move_batches.answer(list(promises))
            together = next(groups)
            _hand_over((promises[passage], passage.reply()) for passage in together)
            self._crew.note_answer(asked_at=taken[0][2])
            if len(together) < len(promises):
                rest = self._for_the_rest.submit(_answer_the_rest, groups, promises)
                rest.add_done_callback(Future.result)
        finally:
            self._has_batch_under_way = False
            self._begin_batch_if_due()


def _answer_the_rest(groups: Iterator[list[Passage]], promises: dict[Passage, Promise]) -> None:
    """Finishes, repeats and locked rows, which would hold up the next batch."""
    close_old_connections()
    for group in groups:
        _hand_over((promises[passage], passage.reply()) for passage in group)


def _hand_over(replies: Iterable[tuple[Promise, Reply]]) -> None:
    """Waking the event loop is costly, so it is woken once for them all."""
    by_loop = defaultdict(list)
    for promise, reply in replies:
        by_loop[promise.get_loop()].append((promise, reply))
    for loop, its_own in by_loop.items():
        # The server may have stopped meanwhile.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(_keep, its_own)


def _keep(replies: Iterable[tuple[Promise, Reply]]) -> None:
    for promise, reply in replies:
        if not promise.cancelled():
            promise.set_result(reply)
