"""One thread a process reads the races that have changed, for all the streams that watch them.

Redis says which those are. Without it, one query every 100 ms does.
"""

import time
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from games.races.api.base_hub import POLL_SECONDS, BaseHub
from games.races.api.watchers import Update, Watcher
from games.races.selectors import races
from games.races.services import seating

# With Redis, a poll still finds what a lost message would hide.
SAFETY_POLL_SECONDS = 1


class Reading(NamedTuple):
    fingerprint: races.Fingerprint
    next_change: datetime | None


class Hub(BaseHub[Watcher]):
    hears_from_redis = True

    def __init__(self) -> None:
        super().__init__()
        # These belong to the thread.
        self._readings: dict[UUID, Reading] = {}
        self._presence_at = 0.0

    def _look(self, *, is_told: bool) -> None:
        changed, watched = self._take_changes()
        now, moment = timezone.now(), time.monotonic()
        known = self._readings = {r: self._readings[r] for r in watched if r in self._readings}
        changed |= {id_ for id_, (_, due) in known.items() if due and due <= now}
        if moment >= self._polled_at + (SAFETY_POLL_SECONDS if is_told else POLL_SECONDS):
            self._polled_at = moment
            found = races.fingerprints(watched)
            changed |= {r for r in watched if r not in known or known[r][0] != found.get(r)}
            self.read_at = moment
        self._end_unwelcome(watched, moment)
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


HUB = Hub()
