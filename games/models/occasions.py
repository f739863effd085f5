"""What a game belongs to. Its deal, its secrecy, its deadline and its finish follow from that."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date, datetime
from typing import ClassVar

from django.dispatch import Signal

from games import signals
from games.engine.cards import Deck
from games.models.challenges import Challenge


class Occasion(ABC):
    # The API's word for it.
    kind: ClassVar[str]
    # Whether undealt cards are kept from the player.
    is_secret: ClassVar[bool] = False
    # Sent with the session, inside the transaction that finishes it.
    finish_signals: ClassVar[tuple[Signal, ...]] = ()
    # What a move after the deadline is told.
    time_is_up: ClassVar[str] = "Time is up."

    @property
    @abstractmethod
    def deck(self) -> Deck: ...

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
    def day(self) -> date:
        return self.challenge.date

    @property
    def deadline(self) -> datetime:
        return self.challenge.deadline
