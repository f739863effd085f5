"""Keeps child processes running until it is told to stop."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType

from config.settings import environment

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1
# A child that dies at once is not restarted in a tight loop.
LEAST_SECONDS_BETWEEN_STARTS = 2
SECONDS_TO_STOP = 8
PR_SET_PDEATHSIG = 1
# Celery and granian import from the current folder first, and the host's may hold any config.py.
WORKING_FOLDER = environment.PROJECT_ROOT


@dataclass
class Child:
    name: str
    command: Sequence[str]
    env: dict[str, str]
    process: subprocess.Popen[bytes] | None = None
    next_start: float = 0

    def keep_running(self) -> None:
        if self.process and self.process.poll() is not None:
            logger.warning("%s stopped (%s); restarting it", self.name, self.process.returncode)
            self.kill()
        if not self.process and time.monotonic() >= self.next_start:
            self._start()

    def replace_this_process(self) -> None:
        """For where something else, such as Docker, does the supervising."""
        os.chdir(WORKING_FOLDER)
        os.execve(self.command[0], list(self.command), self.env)

    def kill(self) -> None:
        """Ends the whole group: a dead web server's workers would hold on to the port."""
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def _start(self) -> None:
        self.next_start = time.monotonic() + LEAST_SECONDS_BETWEEN_STARTS
        self.process = subprocess.Popen(
            self.command,
            env=self.env,
            cwd=WORKING_FOLDER,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=_stop_with_parent if sys.platform == "linux" else None,
        )


def _stop_with_parent() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Supervisor:
    def __init__(self) -> None:
        self.children: list[Child] = []
        self.stopping = False
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, self._on_signal)

    def run_until(self, done: Callable[[], bool] = lambda: False) -> None:
        while not self.stopping and not done():
            for child in self.children:
                child.keep_running()
            time.sleep(POLL_SECONDS)

    def stop(self) -> None:
        running = [child.process for child in self.children if child.process]
        for process in running:
            process.terminate()
        deadline = time.monotonic() + SECONDS_TO_STOP
        for process in running:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
        for child in self.children:
            child.kill()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self.stopping = True
