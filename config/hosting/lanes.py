"""Which threads answer a request. A busy lane never takes another's threads."""

import os
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from config.http.costly_pages import REPLAYS_A_LOG

PLAY = re.compile(r"/api/v1/sessions/([^/]+/moves/)?")
# These hash a password, work on many rows, or replay a game.
SLOW_WRITES = ("/accounts/", "/api/v1/practice/")
SLOW_ALWAYS = ("/admin/", "/api/schema/", "/api/v1/me/export/", "/metrics")


class Lane:
    def __init__(self, name: str, *, threads: int, patience: float, niceness: int = 0) -> None:
        # Seconds after which a request that is still waiting is answered with a 503.
        self.patience = patience
        self.threads = ThreadPoolExecutor(threads, name, _give_way, (niceness,))


class Lanes:
    def __init__(self) -> None:
        # The second thread works while the first waits for a commit. More would only contend.
        # The browser sends a move again after 8 s.
        self.moves = Lane("moves", threads=2, patience=6)
        self.pages = Lane("pages", threads=2, patience=6, niceness=5)
        self.slow = Lane("slow", threads=2, patience=60, niceness=10)
        # These two answer even while every other thread waits for a database that is away.
        self.readiness = Lane("readiness", threads=1, patience=4)
        self.files = Lane("files", threads=1, patience=30, niceness=5)

    def lane_for(self, method: str, path: str) -> Lane:
        if method == "POST" and PLAY.fullmatch(path):
            return self.moves
        if path == "/readyz":
            return self.readiness
        if path == "/healthz" or path.startswith("/static/"):
            return self.files
        slow = SLOW_ALWAYS + SLOW_WRITES if method == "POST" else SLOW_ALWAYS
        return self.slow if path.startswith(slow) or REPLAYS_A_LOG.fullmatch(path) else self.pages


def _give_way(niceness: int) -> None:
    """Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        thread = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + niceness)
