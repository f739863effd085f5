"""What a game's timings suggest. Signs are for a moderator to weigh: none is proof."""

from itertools import pairwise
from statistics import fmean, pstdev

from games.engine.cards import Card
from games.engine.moves import HINT, RESIGN, Move
from games.engine.variants import VARIANTS
from games.selectors.timelines import Timeline

FEWEST_MOVES = 10
FASTEST_AVERAGE_MS = 250
# People's gaps vary by a third of their mean and more.
MOST_EVEN_VARIATION = 0.08
# A new card is face down for 250 ms. The margin allows for one request being slower than the next.
SOONEST_USE_MS = 150
# In each deal.
EARLY_USES = 3


# Screening must be quick. A game with more actions than this has paid over ten minutes in
# penalties.
ACTIONS_SCREENED = 300


def is_too_fast(line: Timeline) -> bool:
    moves = [entry.move for entry in line.log if _moves_cards(entry.move)]
    if VARIANTS[line.session.variant].face_up:
        # One gesture plays a whole line again, so only a move's first making counts.
        moves = list(dict.fromkeys(moves))
    return len(moves) >= FEWEST_MOVES and line.log[-1].at_ms < FASTEST_AVERAGE_MS * len(moves)


def _moves_cards(move: Move) -> bool:
    return not move.is_undo and move not in (HINT, RESIGN)


def is_machine_even(line: Timeline) -> bool:
    """Moves that were queued say nothing of when they were made, so they are left out."""
    pairs = zip(pairwise(line.log), pairwise(line.exactly_timed()), strict=True)
    gaps = [b.at_ms - a.at_ms for (a, b), are_exact in pairs if all(are_exact)]
    return len(gaps) >= FEWEST_MOVES and pstdev(gaps) < MOST_EVEN_VARIATION * fmean(gaps)


def has_early_moves(line: Timeline) -> bool:
    # Only a card's first dealing counts: after an undo, the player knows what is coming.
    dealt_at: dict[Card, int] = {}
    early = 0
    for step in line.steps():
        early += any(
            step.at_ms - dealt_at.get(card, -SOONEST_USE_MS) < SOONEST_USE_MS
            for card in step.move.cards
        )
        for card in set(step.before.position.talon) - set(step.after.position.talon):
            dealt_at.setdefault(card, step.at_ms)
        if step.after.position.won:
            dealt_at.clear()
    return early >= EARLY_USES * (1 + line.session.deals_behind)
