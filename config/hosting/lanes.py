"""The threads of each lane."""

import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from django.db import connection

from core.routes import Lane
from core.watching import ASKED_AT

Result = TypeVar("Result")
# A move needs the interpreter back a dozen times, and Python lets a busy thread keep it for 5 ms.
# Much less than this, and the threads spend their time changing places.
SWITCH_SECONDS = 0.003
LOOK_EVERY_SECONDS = 0.005
# Moves that took this long are on their way to outlasting a card's turn.
BEHIND_SECONDS = 0.08


class GivingWay(NamedTuple):
    """How long a request may be kept back for the moves, counted from when it came.

    Its time in the queue counts, so a crowd does not wait in turn, and a rush cannot shut it out.
    """

    to: Sequence["Crew"]
    for_a_gap: float
    while_behind: float

    def wait(self, asked_at: float) -> None:
        while True:
            now = time.monotonic()
            if now < min(max(crew.behind_until for crew in self.to), asked_at + self.while_behind):
                time.sleep(BEHIND_SECONDS / 4)
            elif now < asked_at + self.for_a_gap and any(crew.in_hand for crew in self.to):
                time.sleep(LOOK_EVERY_SECONDS)
            else:
                return


class Crew:
    def __init__(
        self,
        name: str,
        *,
        threads: int,
        patience: float,
        niceness: int = 0,
        keeps_connections: bool = False,
        giving_way: GivingWay | None = None,
    ) -> None:
        # Seconds after which a request that is still waiting is answered with a 503.
        self.patience = patience
        self.size = threads
        self.threads = ThreadPoolExecutor(
            threads, name, _set_up_thread, (niceness, keeps_connections)
        )
        self.in_hand: set[Future[Any]] = set()
        self.behind_until = 0.0
        self._giving_way = giving_way

    def submit(self, work: Callable[..., Result], *arguments: Any) -> Future[Result]:
        future = self.threads.submit(self._run, time.monotonic(), work, *arguments)
        self.in_hand.add(future)
        future.add_done_callback(self.in_hand.discard)
        return future

    def note_answer(self, asked_at: float) -> None:
        """After a late one, those who give way hold back for as long as the next may take.

        Only moves are noted. A start's wait is given back and a finish is timed at its arrival,
        so a rush of those costs no score, and must not hold up the pages that lead to Start.
        """
        if (took := time.monotonic() - asked_at) > BEHIND_SECONDS:
            self.behind_until = time.monotonic() + min(took, 1)

    def _run(self, asked_at: float, work: Callable[..., Result], *arguments: Any) -> Result:
        ASKED_AT.set(asked_at)
        if self._giving_way:
            self._giving_way.wait(asked_at)
        return work(*arguments)


def open_lanes() -> dict[Lane, Crew]:
    sys.setswitchinterval(SWITCH_SECONDS)
    # The browser sends a move again after 8 s.
    moves = Crew("moves", threads=1, patience=6, keeps_connections=True)
    after_moves = GivingWay([moves], for_a_gap=0.02, while_behind=2)
    starts = Crew("starts", threads=2, patience=6, keeps_connections=True, giving_way=after_moves)
    briefly = GivingWay([moves, starts], for_a_gap=0.05, while_behind=3)
    patiently = GivingWay([moves, starts], for_a_gap=0.25, while_behind=20)
    return {
        Lane.MOVES: moves,
        Lane.STARTS: starts,
        Lane.PAGES: Crew("pages", threads=2, patience=6, niceness=5, giving_way=briefly),
        Lane.SLOW: Crew("slow", threads=2, patience=60, niceness=10, giving_way=patiently),
        Lane.PROVIDERS: Crew("providers", threads=2, patience=20, niceness=5),
        Lane.READINESS: Crew("readiness", threads=1, patience=4),
        Lane.FILES: Crew("files", threads=1, patience=30, niceness=5),
    }


def _set_up_thread(niceness: int, keeps_its_connection: bool) -> None:
    connection.keeps_its_connection = keeps_its_connection  # type: ignore[attr-defined]
    # Only Linux gives each thread a priority of its own.
    if sys.platform == "linux":
        thread = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + niceness)
