"""Where the cards lie."""

from typing import NamedTuple

from games.engine.cards import FACE_RANKS, PACK, Card, Deck
from games.engine.variants import Variant


class Position(NamedTuple):
    variant: Variant
    board: tuple[Card | None, ...]
    reserve: tuple[Card, ...]
    talon: Deck
    cleared: int

    def __repr__(self) -> str:
        # Leaves the talon out, so that no traceback or log line can show it.
        return f"<{self.variant.id}: {' '.join(card or '--' for card in self.board)}>"

    @property
    def showing(self) -> list[Card]:
        return [card for card in self.board if card]

    @property
    def only_faces(self) -> bool:
        showing = self.showing
        return bool(showing) and all(card[0] in FACE_RANKS for card in showing)

    @property
    def won(self) -> bool:
        return self.cleared == len(PACK) or (self.variant.all_faces == "win" and self.only_faces)


def deal(variant: Variant, deck: Deck) -> Position:
    return Position(variant, deck[: variant.piles], (), deck[variant.piles :], 0)


def refill(position: Position) -> Position:
    variant, board, reserve, talon, cleared = position
    if variant.talon_waits and reserve:
        return position
    drawn = iter(talon)
    board = tuple([card or next(drawn, None) for card in board])
    return Position(variant, board, reserve, tuple(drawn), cleared)
