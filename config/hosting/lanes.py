"""The threads of each lane."""

import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import connection

from core.routes import Lane
from core.watching import ASKED_AT

Result = TypeVar("Result")
# A move needs the interpreter back a dozen times, and Python lets a busy thread keep it for 5 ms.
SWITCH_SECONDS = 0.001
# Slow work waits for a gap in the moves, but only so long, or a rush would shut it out.
LONGEST_GIVING_WAY_SECONDS = 0.25
# So does a page. Its time in the queue counts, so a crowd of readers does not wait in turn.
PAGES_GIVING_WAY_SECONDS = 0.05
LOOK_EVERY_SECONDS = 0.005


class Crew:
    def __init__(
        self,
        name: str,
        *,
        threads: int,
        patience: float,
        niceness: int = 0,
        keeps_connections: bool = False,
        gives_way_to: "Crew | None" = None,
        is_brisk: bool = False,
    ) -> None:
        # Seconds after which a request that is still waiting is answered with a 503.
        self.patience = patience
        self.threads = ThreadPoolExecutor(
            threads, name, _set_up_thread, (niceness, keeps_connections)
        )
        self._gives_way_to, self._is_brisk = gives_way_to, is_brisk
        self._in_hand: set[Future[Any]] = set()

    def submit(self, work: Callable[..., Result], *arguments: Any) -> Future[Result]:
        future = self.threads.submit(self._run, time.monotonic(), work, *arguments)
        self._in_hand.add(future)
        future.add_done_callback(self._in_hand.discard)
        return future

    def _run(self, asked_at: float, work: Callable[..., Result], *arguments: Any) -> Result:
        ASKED_AT.set(asked_at)
        if self._gives_way_to:
            latest = time.monotonic() + LONGEST_GIVING_WAY_SECONDS
            if self._is_brisk:
                latest = asked_at + PAGES_GIVING_WAY_SECONDS
            while self._gives_way_to._in_hand and time.monotonic() < latest:
                time.sleep(LOOK_EVERY_SECONDS)
        return work(*arguments)


def open_lanes() -> dict[Lane, Crew]:
    sys.setswitchinterval(SWITCH_SECONDS)
    # One thread makes a batch of moves while the other starts or finishes a game.
    # The browser sends a move again after 8 s.
    moves = Crew("moves", threads=2, patience=6, keeps_connections=True)
    return {
        Lane.MOVES: moves,
        Lane.PAGES: Crew(
            "pages", threads=2, patience=6, niceness=5, gives_way_to=moves, is_brisk=True
        ),
        Lane.SLOW: Crew("slow", threads=2, patience=60, niceness=10, gives_way_to=moves),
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
