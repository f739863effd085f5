"""The exact solver.

With a talon, every order of safe moves clears the same number of cards, so one pass is exact. The
only unsafe move is a park, where the talon waits, before the whole set shows: no new card can then
arrive. With all cards face up, a move is safe if the game can be won after it: see plans.py.
"""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.plans import Plan, winning_plan
from games.engine.position import Position
from games.engine.rules import after, legal_moves


class Solution(NamedTuple):
    moves: tuple[Move, ...]
    end: Position


def can_be_won(position: Position) -> bool:
    if position.variant.face_up:
        return winning_plan(position) is not None
    return solve(position).end.won


def is_safe(position: Position, move: Move) -> bool:
    if position.variant.face_up:
        plan = winning_plan(position)
        return bool(plan and (plan.allows(position, move) or winning_plan(after(position, move))))
    if move.kind != "park" or not position.variant.talon_waits:
        return True
    return whole_set_shows(position, move.cards[0])


def whole_set_shows(position: Position, card: Card) -> bool:
    """Whether the board and the reserve together hold a full set with this card in it."""
    variant = position.variant
    ranks = [other[0] for other in (*position.showing, *position.reserve)]
    if variant.set_of_one_rank:
        return ranks.count(card[0]) == variant.slots
    return all(rank in ranks for rank in variant.set_ranks)


def safe_moves(position: Position) -> Iterator[Move]:
    return (move for move in legal_moves(position) if is_safe(position, move))


def best_move(position: Position) -> Move | None:
    moves = safe_moves(position)
    if position.reserve and position.variant.talon_waits:
        # A begun set holds up the talon, so a person would finish it first.
        return max(moves, key=lambda move: move.kind == "park", default=None)
    return next(moves, None)


def solve(position: Position) -> Solution:
    """With all cards face up, a lost position has no safe move, and so stays as it is."""
    plan = winning_plan(position) if position.variant.face_up else None
    moves = []
    while move := _next_in(plan, position) if plan else best_move(position):
        moves.append(move)
        position = after(position, move)
    return Solution(tuple(moves), position)


def _next_in(plan: Plan, position: Position) -> Move | None:
    return next((move for move in legal_moves(position) if plan.allows(position, move)), None)
