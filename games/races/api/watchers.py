"""The mailbox between the hub's thread and one stream."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from games.races.api.serializers import for_everyone, for_viewer
from games.races.standings import Standings

# So that a log-out ends a stream before long.
STREAM_SECONDS = 300
# The race is sent again after so long a silence, which tells a page that its stream is alive.
KEEP_ALIVE_SECONDS = 10


class Update(NamedTuple):
    standings: Standings
    public: dict[str, Any]

    @classmethod
    def of(cls, standings: Standings) -> "Update":
        return cls(standings, for_everyone(standings))


class Reader:
    """One stream. It keeps only the latest news, so a slow reader costs nobody anything."""

    def __init__(self, race_id: UUID, player_id: int | None, address: str) -> None:
        self.race_id, self.player_id, self.address = race_id, player_id, address
        self.ends_at = time.monotonic() + STREAM_SECONDS
        self.token_id: int | None = None
        self.wake: Callable[[], object] = lambda: None

    @property
    def is_over(self) -> bool:
        return time.monotonic() >= self.ends_at

    async def wait_for_news(self, woken: asyncio.Event) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                await woken.wait()
        woken.clear()

    def news(self, url: str) -> dict[str, Any]:
        raise NotImplementedError


class Watcher(Reader):
    def __init__(self, first: Update, player_id: int | None, address: str) -> None:
        super().__init__(first.standings.race.id, player_id, address)
        self.latest = first
        # False for a program or a big screen, which is no sign that its player is there.
        self.is_present = True

    def news(self, url: str) -> dict[str, Any]:
        standings, public = self.latest
        return public | for_viewer(standings, self.player_id, url, timezone.now())

    def offer(self, update: Update) -> None:
        before, self.latest = self.latest, update
        if update.public != before.public:
            self.wake()
