"""The open streams of one kind, and the thread that reads their news while there are any."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Iterable
from typing import Generic, TypeVar
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection

from accounts.community.selectors import revoked, shut_out
from games.races import news
from games.races.api.watchers import Reader

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1
WELCOME_CHECKED_EVERY_SECONDS = 1
# The thread rests this many times as long as it has worked, so moves get most of a busy process.
REST_FACTOR = 5
# A read costs much the same for one race as for several, so even the shortest rest gathers some.
SHORTEST_REST_SECONDS, LONGEST_REST_SECONDS = 0.05, 0.1
STREAMS_A_PLAYER = 6

Kind = TypeVar("Kind", bound=Reader)


class BaseHub(Generic[Kind]):
    streams_an_address = 200
    hears_from_redis = False

    def __init__(self) -> None:
        # When the database last answered.
        self.read_at = 0.0
        self._lock = threading.Lock()
        self._watchers: dict[UUID, set[Kind]] = {}
        self._streams: Counter[int | str | None] = Counter()
        self._changed: set[UUID] = set()
        self._wake = threading.Event()
        self._is_running = False
        # These belong to the thread.
        self._polled_at = self._welcome_at = 0.0

    def admit(self, watcher: Kind) -> bool:
        with self._lock:
            if settings.RATE_LIMITS and self._is_one_too_many(watcher):
                return False
            self._watchers.setdefault(watcher.race_id, set()).add(watcher)
            self._streams.update((watcher.player_id, watcher.address))
            if not self._is_running:
                self._is_running, self.read_at = True, time.monotonic()
                threading.Thread(target=self._run, name="race-hub", daemon=True).start()
        self._note_changes([watcher.race_id])
        return True

    def _is_one_too_many(self, watcher: Kind) -> bool:
        own = self._streams[watcher.player_id] if watcher.player_id else 0
        is_crowd = self._streams[watcher.address] >= self.streams_an_address
        return own >= STREAMS_A_PLAYER or is_crowd

    def forget(self, watcher: Kind) -> None:
        with self._lock:
            if watcher in (others := self._watchers.get(watcher.race_id, set())):
                others.remove(watcher)
                for who in (watcher.player_id, watcher.address):
                    self._streams[who] -= 1
                    if not self._streams[who]:
                        del self._streams[who]
                if not others:
                    del self._watchers[watcher.race_id]

    def _note_changes(self, race_ids: Iterable[UUID]) -> None:
        with self._lock:
            self._changed.update(id_ for id_ in race_ids if id_ in self._watchers)
            if self._changed:
                self._wake.set()

    def _run(self) -> None:
        """The reader thread: sends changed races to their streams, until none is open."""
        connection.keeps_its_connection = True  # type: ignore[attr-defined]
        url = self.hears_from_redis and settings.REDIS_URL
        listener = news.Listener(url, self._note_changes) if url else None
        while self._is_needed():
            is_told = listener is not None and listener.is_hearing
            until_poll = self._polled_at + POLL_SECONDS - time.monotonic()
            self._wake.wait(POLL_SECONDS if is_told else until_poll)
            began = time.thread_time()
            try:
                self._look(is_told=is_told)
            except DatabaseError as error:
                logger.warning("Races cannot be read for their streams: %s", error)
                time.sleep(1)
            except Exception:
                logger.exception("Races could not be read for their streams.")
                time.sleep(1)
            close_old_connections()
            earned = REST_FACTOR * (time.thread_time() - began)
            time.sleep(min(LONGEST_REST_SECONDS, max(SHORTEST_REST_SECONDS, earned)))
        if listener:
            listener.stop()
        connection.close()

    def _is_needed(self) -> bool:
        with self._lock:
            self._is_running = bool(self._watchers)
            return self._is_running

    def _look(self, *, is_told: bool) -> None:
        raise NotImplementedError

    def _take_changes(self) -> tuple[set[UUID], list[UUID]]:
        """What is said to have changed since the last look, and all that is watched."""
        with self._lock:
            self._wake.clear()
            changed, self._changed = self._changed, set()
            return changed, list(self._watchers)

    def _end_unwelcome(self, watched: list[UUID], moment: float) -> None:
        if moment < self._welcome_at + WELCOME_CHECKED_EVERY_SECONDS:
            return
        self._welcome_at, watchers = moment, self._watching(watched)
        gone = shut_out({watcher.player_id for watcher in watchers})
        ended = revoked({watcher.token_id for watcher in watchers if watcher.token_id})
        self._end([each for each in watchers if each.player_id in gone or each.token_id in ended])

    def _end(self, watchers: Iterable[Kind]) -> None:
        for watcher in watchers:
            self.forget(watcher)
            watcher.ends_at = 0
            watcher.wake()

    def _watching(self, race_ids: Iterable[UUID]) -> list[Kind]:
        with self._lock:
            return [watcher for id_ in race_ids for watcher in self._watchers.get(id_, ())]
