"""Where the cards lie."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine.cards import FACE_RANKS, PACK, Card, Deck
from games.engine.variants import Variant


class Position(NamedTuple):
    variant: Variant
    board: tuple[Card | None, ...]
    reserve: tuple[Card, ...]
    talon: Deck
    cleared: int
    # What lies under each card of the board, nearest first. Only where all cards are face up.
    under: tuple[Deck, ...] = ()

    def __repr__(self) -> str:
        # Leaves the talon out, so that no traceback or log line can show it.
        return f"<{self.variant.id}: {' '.join(card or '--' for card in self.board)}>"

    @property
    def showing(self) -> list[Card]:
        return [card for card in self.board if card]

    @property
    def piles(self) -> tuple[Deck, ...]:
        """Each pile's cards, top first."""
        under = self.under or ((),) * len(self.board)
        return tuple(
            [(top, *rest) if top else () for top, rest in zip(self.board, under, strict=True)]
        )

    @property
    def only_faces(self) -> bool:
        showing = self.showing
        return bool(showing) and all(card[0] in FACE_RANKS for card in showing)

    @property
    def won(self) -> bool:
        if self.variant.face_up:
            return not (any(self.board) or self.reserve)
        return self.cleared == len(PACK) or (self.variant.all_faces == "win" and self.only_faces)


def deal(variant: Variant, deck: Deck) -> Position:
    if variant.face_up:
        return lay_out(variant, [deck[pile :: variant.piles] for pile in range(variant.piles)])
    return Position(variant, deck[: variant.piles], (), deck[variant.piles :], 0)


def lay_out(variant: Variant, piles: Iterable[Sequence[Card]]) -> Position:
    """A face-up game from any piles, top first. They need not hold the whole pack."""
    piles = list(piles)
    tops = tuple(pile[0] if pile else None for pile in piles)
    return Position(variant, tops, (), (), 0, tuple(tuple(pile[1:]) for pile in piles))


def refill(position: Position) -> Position:
    variant, board, reserve, talon, cleared, under = position
    if variant.face_up:
        tops, rests = list(board), list(under)
        for pile, top in enumerate(board):
            if not top and under[pile]:
                tops[pile], rests[pile] = under[pile][0], under[pile][1:]
        return Position(variant, tuple(tops), reserve, talon, cleared, tuple(rests))
    if variant.talon_waits and reserve:
        return position
    drawn = iter(talon)
    board = tuple([card or next(drawn, None) for card in board])
    return Position(variant, board, reserve, tuple(drawn), cleared)
