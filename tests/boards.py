"""Boards written as text, and deals with known properties."""

from functools import cache
from itertools import count

from games.engine.cards import PACK
from games.engine.position import Position, deal, lay_out
from games.engine.rules import is_stuck, legal_moves
from games.engine.seeds import deck_from_seed
from games.engine.solver import solve
from games.engine.variants import VARIANTS

# Winnable at Tens. It opens 5H 7H 8D 9D AC KD KC KH 5C 3S 9S 2H 6S, and 2S 3D TH AS come next.
SEED = "4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce"
DECK = deck_from_seed(SEED)
OPEN = VARIANTS["tens-open"]
WITH_A_TALON = [id_ for id_, variant in VARIANTS.items() if not variant.face_up]


def cards(text):
    return tuple(None if word == "--" else word for word in text.split())


def position(variant, board, *, reserve="", talon="", cleared=0):
    return Position(VARIANTS[variant], cards(board), cards(reserve), cards(talon), cleared)


def piles(text):
    """An Open Tens position such as "7H 3S | 3D | 7C", with each pile's top first."""
    return lay_out(OPEN, [pile.split() for pile in text.split("|")])


def deck_starting(text):
    first = cards(text)
    return first + tuple(card for card in PACK if card not in first)


def described(position):
    """A position in the form of the reference games."""
    return {
        "board": " ".join(card or "--" for card in position.board),
        "reserve": " ".join(position.reserve),
        "talon": len(position.talon),
        "cleared": position.cleared,
        "legal": sorted(map(str, legal_moves(position))),
        "status": "won" if position.won else "stuck" if is_stuck(position) else "playing",
    }


def solution(deck=DECK, variant="tens"):
    return [str(move) for move in solve(deal(VARIANTS[variant], tuple(deck))).moves]


@cache
def first_seed(variant, *, winnable):
    for number in count():
        seed = f"{number:064x}"
        if solve(deal(VARIANTS[variant], deck_from_seed(seed))).end.won == winnable:
            return seed
    raise AssertionError
