"""The sign of a bot that paces itself: a person is slower where the move is harder to find.

One game has too few moves to tell, so it looks at a player's latest games together.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log, sqrt
from statistics import StatisticsError, correlation, fmean

from games.engine import solver
from games.engine.position import Position
from games.engine.variants import VARIANTS
from games.models import GameSession, Status
from games.selectors.sessions import ranked_wins_like
from games.selectors.timelines import Timeline, timelines

GAMES_READ = 5
# A game with more actions than this is mostly undos.
ACTIONS_READ = 100
FEWEST_MOVES = 60
# It shows when the correlation of time with hardness is below this, with 95% confidence.
WEAKEST_FOR_A_PERSON = 0.25
CONFIDENCE_Z = 1.645


def is_timer_paced(session: GameSession) -> bool:
    """Judged from this win and the player's earlier ranked wins of that variant."""
    # With no sets, moves differ too little in hardness: simulated people were often marked.
    # With every card face up, a person may do all their thinking before the first move.
    variant = VARIANTS[session.variant]
    if session.status != Status.WON or not variant.slots or variant.face_up:
        return False
    latest = ranked_wins_like(session).filter(started_at__lte=session.started_at)[:GAMES_READ]
    return shows_in(timelines(list(latest), first=ACTIONS_READ))


def shows_in(games: Sequence[Timeline]) -> bool:
    moves = [move for game in games for move in _against_its_average(list(_timed_moves(game)))]
    if len(moves) < FEWEST_MOVES:
        return False
    try:
        link = correlation([hard for hard, _ in moves], [time for _, time in moves])
    except StatisticsError:
        # Every move took the same time, which is another sign's business.
        return False
    return link + CONFIDENCE_Z / sqrt(len(moves)) < WEAKEST_FOR_A_PERSON


def hardness(position: Position) -> float:
    """1 with one thing to find, less with more to choose from, and 0 in the middle of a set."""
    moves = list(solver.safe_moves(position))
    parks = sum(move.kind == "park" for move in moves)
    if position.reserve and parks:
        return 0
    return 1 / max(1, len(moves) - parks + bool(parks))


def _timed_moves(game: Timeline) -> Iterator[tuple[float, float]]:
    """Hardness and log time. Moves that were queued, or follow a hint or undo, tell nothing."""
    pairs = zip(pairwise(game.log), pairwise(game.exactly_timed()), game.steps()[1:], strict=True)
    for (earlier, entry), are_exact, step in pairs:
        # A card that leaves alone takes no looking for.
        is_found = entry.move.kind in ("pair", "park")
        if all(are_exact) and is_found and earlier.move.cards and step.took_ms:
            yield hardness(step.before.position), log(step.took_ms)


def _against_its_average(moves: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Each move less its game's average, so that a slow day or a hard deal counts for nothing."""
    if not moves:
        return []
    usual_hardness, usual_time = map(fmean, zip(*moves, strict=True))
    return [(hard - usual_hardness, time - usual_time) for hard, time in moves]
