"""The mailbox between the hub's thread and one stream."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from games.races.api.serializers import for_everyone
from games.races.standings import Standings

# So that a log-out ends a stream before long.
STREAM_SECONDS = 300


class Update(NamedTuple):
    standings: Standings
    public: dict[str, Any]

    @classmethod
    def of(cls, standings: Standings) -> "Update":
        return cls(standings, for_everyone(standings))


class Watcher:
    """One stream. It keeps only the latest news, so a slow reader costs nobody anything."""

    def __init__(self, first: Update, player_id: int | None, address: str) -> None:
        self.latest, self.player_id, self.address = first, player_id, address
        self.race_id = first.standings.race.id
        self.ends_at = time.monotonic() + STREAM_SECONDS
        # False for a program or a big screen, which is no sign that its player is there.
        self.is_present = True
        self.token_id: int | None = None
        self.wake: Callable[[], object] = lambda: None

    @property
    def is_over(self) -> bool:
        return time.monotonic() >= self.ends_at

    def offer(self, update: Update) -> None:
        before, self.latest = self.latest, update
        if update.public != before.public:
            self.wake()
