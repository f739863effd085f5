"""What a game belongs to. Its deal, its secrecy, its deadline and its finish follow from that."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import ClassVar

from django.dispatch import Signal

from games import signals
from games.engine.cards import Deck
from games.engine.seeds import deck_from_seed
from games.models.challenges import Challenge

RACE_TIME_LIMIT = timedelta(minutes=10)
# Every move of a race needs its deck again.
_race_deck = lru_cache(maxsize=1024)(deck_from_seed)


class Occasion(ABC):
    # The API's word for it.
    kind: ClassVar[str]
    # Whether undealt cards are kept from the player.
    is_secret: ClassVar[bool] = False
    # Sent with the session, inside the transaction that finishes it.
    finish_signals: ClassVar[tuple[Signal, ...]] = ()
    # Sent with the session after each change to it, the finish included.
    progress_signals: ClassVar[tuple[Signal, ...]] = ()
    # What a move after the deadline is told.
    time_is_up: ClassVar[str] = "Time is up."

    @property
    @abstractmethod
    def deck(self) -> Deck: ...

    @property
    def seed(self) -> str:
        """Empty if the deck came from none."""
        return ""

    @property
    def day(self) -> date | None:
        """The day that the game counts for."""
        return None

    @property
    def deadline(self) -> datetime | None:
        return None


@dataclass(frozen=True)
class Practice(Occasion):
    cards: str

    kind = "practice"

    @property
    def deck(self) -> Deck:
        return tuple(self.cards.split())


@dataclass(frozen=True)
class Daily(Occasion):
    challenge: Challenge

    kind = "daily"
    is_secret = True
    finish_signals = (signals.daily_finished,)
    time_is_up = "Time is up: this daily closed 15 minutes after midnight."

    @property
    def deck(self) -> Deck:
        return self.challenge.deck

    @property
    def seed(self) -> str:
        return self.challenge.seed

    @property
    def day(self) -> date:
        return self.challenge.date

    @property
    def deadline(self) -> datetime:
        return self.challenge.deadline


@dataclass(frozen=True)
class Timed(Occasion):
    """A secret deal, with a time limit that runs from the game's own start."""

    deal_seed: str
    started_at: datetime

    is_secret = True

    @property
    def seed(self) -> str:
        return self.deal_seed

    @property
    def deck(self) -> Deck:
        return _race_deck(self.seed)

    @property
    def deadline(self) -> datetime:
        return self.started_at + RACE_TIME_LIMIT


class Racing(Timed):
    kind = "race"
    progress_signals = (signals.racer_moved,)
    time_is_up = "Time is up: a racer has 10 minutes."


class TournamentRound(Timed):
    kind = "round"
    time_is_up = "Time is up: a round's game may last 10 minutes."
