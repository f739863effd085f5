"""Keeps child processes running until it is told to stop.

It imports nothing of Django's, so that it can run in a process of a tenth of the size.
"""

import ctypes
import json
import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from types import FrameType
from typing import NoReturn

from config.http.log_lines import Formatter

logger = logging.getLogger("config.hosting.supervisor")
POLL_SECONDS = 0.1
# A child that dies at once is not restarted in a tight loop.
LEAST_SECONDS_BETWEEN_STARTS = 2
SECONDS_TO_STOP = 8
PR_SET_PDEATHSIG = 1
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# In the environment of the process that takes over.
HANDED_OVER = "_TENS_SUPERVISED"


@dataclass
class Child:
    name: str
    command: Sequence[str]
    # Beyond this process's own.
    env: dict[str, str]
    folder: str
    pid: int | None = None
    next_start: float = 0

    def keep_running(self) -> None:
        if (code := self.exit_code()) is not None:
            logger.warning("%s stopped (%s); restarting it", self.name, code)
        if not self.pid and time.monotonic() >= self.next_start:
            self._start()

    def replace_this_process(self) -> NoReturn:
        """For where something else, such as Docker, does the supervising."""
        os.chdir(self.folder)
        os.execve(self.command[0], list(self.command), os.environ | self.env)

    def exit_code(self) -> int | None:
        """Given once, when it has ended."""
        ended, status = os.waitpid(self.pid, os.WNOHANG) if self.pid else (0, 0)
        if not ended:
            return None
        self.kill()
        return os.waitstatus_to_exitcode(status)

    def kill(self) -> None:
        """Ends the whole group: a dead web server's workers would hold on to the port."""
        if pid := self.pid:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(pid, signal.SIGKILL)
            # It may have had no time yet to make its group.
            with suppress(ChildProcessError):
                if not os.waitpid(pid, os.WNOHANG)[0]:
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, 0)
            self.pid = None

    def _start(self) -> None:
        # Not with subprocess, which could not wait for a child from before the hand-over.
        self.next_start = time.monotonic() + LEAST_SECONDS_BETWEEN_STARTS
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.setsid()
                os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
                if sys.platform == "linux":
                    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
                self.replace_this_process()
            finally:
                os._exit(1)


class Supervisor:
    def __init__(self, children: list[Child]) -> None:
        self.children = children
        self.stopping = False
        for number in STOP_SIGNALS:
            signal.signal(number, self._on_signal)

    def run_until(self, done: Callable[[], bool] = lambda: False) -> None:
        while not self.stopping and not done():
            for child in self.children:
                child.keep_running()
            time.sleep(POLL_SECONDS)

    def hand_over(self, successor: Child, *, logs_json: bool) -> None:
        """Goes on as `successor`, which runs this module. It returns only if it is stopping."""
        # A signal that comes meanwhile waits for the new process's handlers.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        if not self.stopping:
            successor.env[HANDED_OVER] = json.dumps([logs_json, [*map(asdict, self.children)]])
            successor.replace_this_process()

    def stop(self) -> None:
        for child in self.children:
            if child.pid:
                os.kill(child.pid, signal.SIGTERM)
        deadline = time.monotonic() + SECONDS_TO_STOP
        for child in self.children:
            while child.pid and child.exit_code() is None and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS / 5)
            child.kill()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self.stopping = True


def take_over() -> None:
    logs_json, children = json.loads(os.environ.pop(HANDED_OVER))
    logger.addHandler(handler := logging.StreamHandler())
    handler.setFormatter(Formatter(logs_json))
    supervisor = Supervisor([Child(**child) for child in children])
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    try:
        supervisor.run_until()
    finally:
        supervisor.stop()


if __name__ == "__main__":
    take_over()
