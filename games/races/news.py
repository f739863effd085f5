"""Word through Redis that a race has changed. It holds only ids, and any of it may be lost."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from uuid import UUID

from django.conf import settings
from django.db import transaction
from redis import RedisError

from core.redis_client import redis_at

logger = logging.getLogger(__name__)
CHANNEL = "tens:races"
PING_SECONDS = 0.5
# Changes that come this soon after a message share the next, since every process reads each one.
GATHER_SECONDS = 0.04
# Redis counts as away when it has answered nothing for this long.
SILENCE_SECONDS = 1.5

# A thread of its own, so that no move waits for Redis.
_sender = ThreadPoolExecutor(1, "race-news")
_unsent: set[UUID] = set()
_is_queued = threading.Event()


def announce(race_id: UUID) -> None:
    """After the commit, if a transaction is open."""
    if settings.REDIS_URL:
        transaction.on_commit(lambda: _send_soon(race_id))


def _send_soon(race_id: UUID) -> None:
    _unsent.add(race_id)
    if not _is_queued.is_set():
        _is_queued.set()
        _sender.submit(_send, settings.REDIS_URL)


def _send(url: str) -> None:
    _is_queued.clear()
    if race_ids := [str(_unsent.pop()) for _ in range(len(_unsent))]:
        with suppress(RedisError):
            redis_at(url).publish(CHANNEL, " ".join(race_ids))
        time.sleep(GATHER_SECONDS)


class Listener:
    def __init__(self, url: str, on_change: Callable[[list[UUID]], None]) -> None:
        self._url, self._on_change = url, on_change
        self._heard_at = float("-inf")
        self._stopped = threading.Event()
        threading.Thread(target=self._keep_listening, name="race-listener", daemon=True).start()

    @property
    def is_hearing(self) -> bool:
        return time.monotonic() < self._heard_at + SILENCE_SECONDS

    def stop(self) -> None:
        self._stopped.set()

    def _keep_listening(self) -> None:
        while not self._stopped.is_set():
            try:
                self._listen()
            except RedisError as error:
                if self.is_hearing:
                    logger.warning("Redis is away, so races are polled: %s", error)
                self._heard_at = float("-inf")
                self._stopped.wait(1)

    def _listen(self) -> None:
        with closing(redis_at(self._url).pubsub()) as channel:
            channel.subscribe(CHANNEL)
            began = time.monotonic()
            while not self._stopped.is_set():
                if message := channel.get_message(timeout=PING_SECONDS):
                    self._heard_at = time.monotonic()
                    if message["type"] == "message":
                        self._on_change([UUID(word) for word in message["data"].decode().split()])
                elif self.is_hearing or time.monotonic() < began + SILENCE_SECONDS:
                    channel.ping()
                else:
                    raise RedisError("It has gone silent.")
