"""How hard a winnable deal is: how few moves are on offer along the solver's way.

A face-up deal is hard for other reasons: see puzzle_grades.py.
"""

from bisect import bisect
from statistics import fmean

from games.engine import puzzle_grades
from games.engine.cards import Deck
from games.engine.game import Game
from games.engine.position import Position, deal
from games.engine.solver import can_be_won, safe_moves, solve
from games.engine.variants import Variant

LEVELS = range(1, 8)

# The scarcities that cut each variant's winnable deals into seven equal bands.
# `python -m benchmarks.difficulty_bands` measures them.
BAND_EDGES: dict[str, tuple[float, ...]] = {
    "tens": (0.461, 0.487, 0.507, 0.529, 0.554, 0.587),
    "tens-out": (0.357, 0.404, 0.445, 0.48, 0.517, 0.57),
    "tens-out-clear": (0.388, 0.434, 0.472, 0.505, 0.543, 0.592),
    "nines": (0.411, 0.461, 0.494, 0.527, 0.559, 0.597),
    "elevens": (0.599, 0.61, 0.618, 0.626, 0.635, 0.648),
    "elevens-too": (0.492, 0.514, 0.535, 0.556, 0.574, 0.604),
    "thirteens": (0.259, 0.277, 0.293, 0.316, 0.343, 0.385),
}


def scarcity(variant: Variant, deck: Deck) -> float | None:
    """The mean of 1 / (moves on offer), so 1.0 if there is never a choice. None if unwinnable."""
    solution = solve(deal(variant, deck))
    if not solution.end.won:
        return None
    # The rest of a set that holds up the talon takes no finding.
    searched = [
        position
        for position in Game.begin(variant, deck, solution.moves).positions[:-1]
        if not (variant.talon_waits and position.reserve)
    ]
    return fmean([1 / _moves_on_offer(position) for position in searched] or [0])


def level(variant: Variant, deck: Deck) -> int | None:
    """1 for about the easiest seventh of winnable deals, 7 for the hardest. None if unwinnable."""
    if variant.face_up:
        start = deal(variant, deck)
        return puzzle_grades.level(start) if can_be_won(start) else None
    rating = scarcity(variant, deck)
    return None if rating is None else LEVELS[bisect(BAND_EDGES[variant.id], rating)]


def makes_a_daily(variant: Variant, deck: Deck, level: int) -> bool:
    """For a deal of that level. The trials of a face-up one take longer than its grading."""
    if not variant.face_up:
        return True
    start = deal(variant, deck)
    return (
        puzzle_grades.habit_fares_as_it_should(start, level)
        and not puzzle_grades.falls_to_luck(start)
        and puzzle_grades.is_fair_for(start, level)
    )


def _moves_on_offer(position: Position) -> int:
    """Parks count as one move between them: a player looks for a set, not for its cards."""
    return len({move if move.kind != "park" else move.kind for move in safe_moves(position)})
