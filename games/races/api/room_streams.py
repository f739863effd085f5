"""A hosted room's streams. The screen is told of each change, and a phone looks once a second."""

import asyncio
import time
from typing import Any

from django.utils import timezone

from games.races.api.base_hub import BaseHub
from games.races.api.room_replies import just_now
from games.races.api.room_serializers import as_seen
from games.races.api.watchers import KEEP_ALIVE_SECONDS, Reader
from games.races.errors import NoSuchRace
from games.races.room_table import RoomTable
from games.races.selectors import hosted

PHONE_LOOKS_EVERY_SECONDS = 1
# A room is read so often where this process has only its phones, and not its screen.
FOR_PHONES_SECONDS = 0.5


class RoomWatcher(Reader):
    def __init__(
        self, first: RoomTable, player_id: int | None, address: str, *, is_screen: bool
    ) -> None:
        super().__init__(first.room.id, player_id, address)
        self.table, self.is_screen = first, is_screen
        self._sent: dict[str, Any] = {}

    def offer(self, table: RoomTable) -> None:
        before, self.table = self.table, table
        if self.is_screen and table is not before:
            self.wake()

    async def wait_for_news(self, woken: asyncio.Event) -> None:
        if self.is_screen:
            return await super().wait_for_news(woken)
        # By its own clock, so that 200 phones are not all written to in one instant.
        for _ in range(round(KEEP_ALIVE_SECONDS / PHONE_LOOKS_EVERY_SECONDS)):
            await asyncio.sleep(PHONE_LOOKS_EVERY_SECONDS)
            if self.is_over or self._seen(self.table) != self._sent:
                break
        return None

    def news(self, url: str) -> dict[str, Any]:
        table = self.table
        self._sent = self._seen(table)
        return self._sent | just_now(table, url, timezone.now())

    def _seen(self, table: RoomTable) -> dict[str, Any]:
        return as_seen(table, self.player_id, whole=self.is_screen)


class RoomHub(BaseHub[RoomWatcher]):
    """It needs no word from Redis: in a heat, something has always changed."""

    # A school's halls may all be behind one address.
    streams_an_address = 1000

    def __init__(self) -> None:
        super().__init__()
        self._phones_at = 0.0

    def _look(self, *, is_told: bool) -> None:
        _, watched = self._take_changes()
        moment = self._polled_at = time.monotonic()
        self._end_unwelcome(watched, moment)
        watchers = self._watching(watched)
        due = {watcher.race_id for watcher in watchers if watcher.is_screen}
        if moment >= self._phones_at + FOR_PHONES_SECONDS:
            self._phones_at, due = moment, set(watched)
        for room_id in due:
            try:
                table = hosted.table(room_id, timezone.now())
            except NoSuchRace:
                self._end(self._watching([room_id]))
                continue
            self.read_at = moment
            for watcher in self._watching([room_id]):
                watcher.offer(table)
        # Their responses may never have been sent, and so never be closed.
        self._end([watcher for watcher in watchers if watcher.is_over])


ROOM_HUB = RoomHub()
