"""Moves, and their spelling."""

from functools import cache
from typing import NamedTuple

from games.engine.cards import PACK, PLACE_IN_PACK, Card, parse_card
from games.engine.errors import Malformed

CARDS_NAMED = {"pair": 2, "single": 1, "park": 1, "sweep": 0, "undo": 0, "hint": 0, "resign": 0}


class Move(NamedTuple):
    kind: str
    cards: tuple[Card, ...] = ()
    # How many moves an undo takes back.
    steps: int = 1

    @property
    def is_undo(self) -> bool:
        return self.kind == "undo"

    def __str__(self) -> str:
        if self.steps != 1:
            return f"{self.kind} {self.steps}"
        return " ".join((self.kind, *self.cards))


SWEEP = Move("sweep")
UNDO = Move("undo")
HINT = Move("hint")
RESIGN = Move("resign")


@cache
def move_of(kind: str, *cards: Card) -> Move:
    """Cards go in pack order, so that a pair is one move whichever way round it is given."""
    return Move(kind, tuple(sorted(cards, key=PLACE_IN_PACK.__getitem__)))


def parse_move(text: str) -> Move:
    kind, *words = text.split() or [""]
    kind = kind.lower()
    if kind not in CARDS_NAMED:
        raise Malformed("not_a_move", text=text, kinds=", ".join(CARDS_NAMED))
    if kind == UNDO.kind and words:
        return Move(kind, steps=_parse_steps(text, " ".join(words)))
    if len(words) != CARDS_NAMED[kind]:
        wanted = ("takes_no_card", "takes_one_card", "takes_two_cards")[CARDS_NAMED[kind]]
        raise Malformed(wanted, text=text, kind=kind)
    return move_of(kind, *map(parse_card, words))


def _parse_steps(text: str, number: str) -> int:
    if not (number.isdecimal() and len(number) <= 2 and 1 <= int(number) <= len(PACK)):
        raise Malformed("takes_a_count", text=text, most=len(PACK))
    return int(number)
