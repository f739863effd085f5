"""What it means for a puzzle to need an idea, and to be hard. Only the rules and the solver say.

A trap is a legal move that loses a game that could be won. A fork is a position that calls for
an idea, and a puzzle needs the idea if every way of winning it leads through such a fork.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations
from math import log2
from random import Random

from games.engine import solver
from games.engine.moves import Move
from games.engine.position import Position, lay_out
from games.engine.rules import after, legal_moves
from games.engine.solver import can_be_won, whole_set_shows

Fork = Callable[[Position], bool]
# The ranks that leave together.
FAMILIES = ("A9", "28", "37", "46", "5", "T", "J", "Q", "K")
LINES_SAMPLED = 4
# A fork that takes more positions than this to prove comes too late to be the puzzle's point.
LONGEST_PROOF = 60


@lru_cache(maxsize=4096)
def safe_moves(position: Position) -> tuple[Move, ...]:
    return tuple(solver.safe_moves(position))


def needs(position: Position, is_fork: Fork) -> bool:
    seen: set[Position] = set()

    def can_avoid(here: Position) -> bool:
        if here in seen or is_fork(here):
            return False
        seen.add(here)
        if here.won or len(seen) > LONGEST_PROOF:
            return True
        return any(can_avoid(after(here, move)) for move in safe_moves(here))

    return can_be_won(position) and not can_avoid(position)


def difficulty(position: Position) -> float:
    """In coin tosses: how many someone would have to call right, to win with no thought."""
    odds = (len(list(legal_moves(here))) / len(safe_moves(here)) for here in on_the_way(position))
    return sum(map(log2, odds)) / LINES_SAMPLED


def on_the_way(position: Position) -> Iterator[Position]:
    """The positions of a few winning lines, always the same ones."""
    dice = Random(str(position.piles))
    for _ in range(LINES_SAMPLED):
        here = position
        while moves := safe_moves(here):
            yield here
            here = after(here, moves[int(dice.random() * len(moves))])


def traps(position: Position, kind: str) -> list[Move]:
    safe = set(safe_moves(position))
    return [move for move in legal_moves(position) if move.kind == kind and move not in safe]


def knot_size(position: Position, trap: Move) -> int:
    """How many families one must follow at once to see that the move loses. 3 is three or more."""
    lost = after(position, trap)
    for size in (1, 2):
        if not all(can_be_won(_only("".join(kept), lost)) for kept in combinations(FAMILIES, size)):
            return size
    return 3


def _only(ranks: str, position: Position) -> Position:
    piles = ([card for card in pile if card[0] in ranks] for pile in position.piles)
    parked = tuple(card for card in position.reserve if card[0] in ranks)
    return lay_out(position.variant, piles)._replace(reserve=parked)


def _has_a_better_twin(position: Position, trap: Move) -> bool:
    """Whether one of its cards could safely leave with another."""
    return any(set(move.cards) & set(trap.cards) for move in safe_moves(position))


def _wrong_twin(position: Position, size: int) -> bool:
    return any(
        _has_a_better_twin(position, trap) and knot_size(position, trap) == size
        for trap in traps(position, "pair")
    )


def on_its_own_partner(position: Position) -> bool:
    return _wrong_twin(position, 1)


def crossed_pairs(position: Position) -> bool:
    return _wrong_twin(position, 2)


def wrong_fives(position: Position) -> bool:
    return any(trap.cards[0][0] == "5" for trap in traps(position, "pair"))


def pair_must_wait(position: Position) -> bool:
    return any(not _has_a_better_twin(position, trap) for trap in traps(position, "pair"))


def must_dig(position: Position) -> bool:
    """The only way on is to park a card whose set is not all showing."""
    return not position.won and all(
        move.kind == "park" and not whole_set_shows(position, move.cards[0])
        for move in safe_moves(position)
    )


def wrong_rank(position: Position) -> bool:
    """One rank may be parked, and another that shows as often may not."""
    showing = Counter(card[0] for card in position.showing)
    safe = [showing[move.cards[0][0]] for move in safe_moves(position) if move.kind == "park"]
    return bool(safe) and any(
        showing[trap.cards[0][0]] >= max(safe) for trap in traps(position, "park")
    )


def sets_in_order(position: Position) -> bool:
    losing = {trap.cards[0][0] for trap in traps(position, "park")}
    return len(losing) >= 2 and any(move.kind == "park" for move in safe_moves(position))


def deep_knot(position: Position) -> bool:
    return any(knot_size(position, trap) == 3 for trap in traps(position, "pair"))


def wrong_pair(position: Position) -> bool:
    return bool(traps(position, "pair"))
