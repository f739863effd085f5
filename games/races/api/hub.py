"""One thread a process reads the races that have changed, for all the streams that watch them.

Redis says which those are. Without it, one query every 100 ms does.
"""

import logging
import threading
import time
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection
from django.utils import timezone

from accounts.community.selectors import revoked, shut_out
from games.races import news
from games.races.api.watchers import Update, Watcher
from games.races.selectors import races
from games.races.services import seating

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1
# With Redis, a poll still finds what a lost message would hide.
SAFETY_POLL_SECONDS = 1
# The thread rests this many times as long as it has worked, so moves get most of a busy process.
REST_FACTOR = 5
# A read costs much the same for one race as for several, so even the shortest rest gathers some.
SHORTEST_REST_SECONDS, LONGEST_REST_SECONDS = 0.05, 0.1
STREAMS_A_PLAYER = 6
STREAMS_AN_ADDRESS = 200


class Reading(NamedTuple):
    fingerprint: races.Fingerprint
    next_change: datetime | None


class Hub:
    def __init__(self) -> None:
        # When the database last answered.
        self.read_at = 0.0
        self._lock = threading.Lock()
        self._watchers: dict[UUID, set[Watcher]] = {}
        self._streams: Counter[int | str | None] = Counter()
        self._changed: set[UUID] = set()
        self._wake = threading.Event()
        self._is_running = False
        # These belong to the thread.
        self._readings: dict[UUID, Reading] = {}
        self._polled_at = self._presence_at = self._welcome_at = 0.0

    def admit(self, watcher: Watcher) -> bool:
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

    def _is_one_too_many(self, watcher: Watcher) -> bool:
        own = self._streams[watcher.player_id] if watcher.player_id else 0
        return own >= STREAMS_A_PLAYER or self._streams[watcher.address] >= STREAMS_AN_ADDRESS

    def forget(self, watcher: Watcher) -> None:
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
        url = settings.REDIS_URL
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
        with self._lock:
            self._wake.clear()
            changed, self._changed = self._changed, set()
            watched = list(self._watchers)
        now, moment = timezone.now(), time.monotonic()
        known = self._readings = {r: self._readings[r] for r in watched if r in self._readings}
        changed |= {id_ for id_, (_, due) in known.items() if due and due <= now}
        if moment >= self._polled_at + (SAFETY_POLL_SECONDS if is_told else POLL_SECONDS):
            self._polled_at = moment
            found = races.fingerprints(watched)
            changed |= {r for r in watched if r not in known or known[r][0] != found.get(r)}
            self.read_at = moment
        if moment >= self._welcome_at + SAFETY_POLL_SECONDS:
            self._welcome_at = moment
            self._end_unwelcome(self._watching(watched))
        if changed:
            self._read(changed, now)
        if moment >= self._presence_at + seating.PRESENCE_NOTED_EVERY.total_seconds():
            self._presence_at = moment
            self._note_presence(watched, now)

    def _read(self, race_ids: set[UUID], now: datetime) -> None:
        for standings in races.find_many(race_ids, now):
            race_id, update = standings.race.id, Update.of(standings)
            race_ids.remove(race_id)
            self._readings[race_id] = Reading(
                races.fingerprint_of(standings), standings.next_change()
            )
            for watcher in self._watching([race_id]):
                watcher.offer(update)
        # The rest have been deleted.
        for watcher in self._watching(race_ids):
            watcher.ends_at = 0
            self.forget(watcher)

    def _end_unwelcome(self, watchers: list[Watcher]) -> None:
        gone = shut_out({watcher.player_id for watcher in watchers})
        ended = revoked({watcher.token_id for watcher in watchers if watcher.token_id})
        for watcher in watchers:
            if watcher.player_id in gone or watcher.token_id in ended:
                self.forget(watcher)
                watcher.ends_at = 0
                watcher.wake()

    def _note_presence(self, race_ids: list[UUID], now: datetime) -> None:
        present = []
        for watcher in self._watching(race_ids):
            standings = watcher.latest.standings
            if watcher.is_over:
                # Its response may never have been sent, and so never be closed.
                self.forget(watcher)
            elif (
                watcher.is_present
                and (seat := standings.seat_of(watcher.player_id))
                and standings.waits_for(seat)
            ):
                present.append(seat)
        seating.note_presence(present, now)

    def _watching(self, race_ids: Iterable[UUID]) -> list[Watcher]:
        with self._lock:
            return [watcher for id_ in race_ids for watcher in self._watchers.get(id_, ())]


HUB = Hub()
