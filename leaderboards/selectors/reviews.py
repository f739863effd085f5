"""Where the time went in a finished game.

Every figure comes from the times of the moves that stand, so the bars and the stalls agree, and
the bars, the ending and the penalties add up to the score.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from games.engine import solver
from games.engine.game import Game
from games.engine.moves import RESIGN, Move
from games.models import GameSession, Status
from games.search_limit import search_limit
from games.selectors.analysis import Analysis, analysis
from games.selectors.summaries import summaries, summary
from games.selectors.timelines import Moment

FIELD_SAMPLE = 200
STALLS_SHOWN = 3


class TimedMove(NamedTuple):
    move: Move
    # Since the previous move that stands, so with any hints and undone moves in between.
    took_ms: int
    # None where no other player made that many moves.
    median_ms: int | None


@dataclass(frozen=True)
class Review:
    moves: list[TimedMove]
    # The slowest of the moves, slowest first.
    stalls: list[Moment]
    early_parks: list[Moment]
    # The stalls' places in `moves`.
    slowest: tuple[int, ...]
    # Of a game that was not won: the time after its last move, and what could have been done.
    ending: Moment | None
    timed_out: bool
    # The server's waits. None of the times above includes them.
    given_back_ms: int
    # Only where every card is face up.
    analysis: Analysis | None


def review(session: GameSession) -> Review:
    log = summary(session)
    line = log.line_times()
    times = [took_ms for _, took_ms in line]
    moves = with_medians(line, sample_of_field(session, FIELD_SAMPLE), counting_own=True)
    by_time = sorted((place for place, ms in enumerate(times) if ms), key=lambda at: -times[at])
    slowest, starts = tuple(by_time[:STALLS_SHOWN]), [0, *accumulate(times)]
    stalls = [_stall(session.game, place, starts[place], times[place]) for place in slowest]
    parks = log.early_parks()
    with search_limit(session):
        ending = _ending(session, starts[-1])
        found = analysis(session) if session.game.position.variant.face_up else None
    return Review(
        moves, stalls, parks, slowest, ending, session.timed_out, session.given_back_ms, found
    )


def _stall(game: Game, place: int, at_ms: int, took_ms: int) -> Moment:
    """With the move that was made if it was a sound one, and otherwise the hint."""
    before, move = Game(game.positions[: place + 1], game.line[:place]), game.line[place]
    if before.position.variant.face_up:
        # The analysis says whether it was.
        return Moment(at_ms, took_ms, before.position, move)
    hint = before.hint()
    sound = hint.kind != "undo" and solver.is_safe(before.position, move)
    return Moment(at_ms, took_ms, before.position, move if sound else hint)


def _ending(session: GameSession, at_ms: int) -> Moment | None:
    if session.status == Status.WON or session.finished_at is None:
        return None
    took_ms = max(0, session.elapsed_ms(session.finished_at) - at_ms)
    hint = session.game.hint()
    return Moment(at_ms, took_ms, session.game.position, hint if hint.steps else RESIGN)


def with_medians(
    line: list[tuple[Move, int]], others: Sequence[GameSession], *, counting_own: bool = False
) -> list[TimedMove]:
    """Each move, with the median time of the other games' moves of the same number."""
    lines = [game.line_times() for game in summaries(others)]
    timed = []
    for place, (move, took_ms) in enumerate(line):
        theirs = [other[place][1] for other in lines if place < len(other)]
        times = [took_ms, *theirs] if counting_own else theirs
        timed.append(TimedMove(move, took_ms, round(median(times)) if theirs else None))
    return timed


def sample_of_field(session: GameSession, size: int) -> list[GameSession]:
    others = session.occasion.field.exclude(pk=session.pk).exclude(finished_at=None)
    # Ids are random, so the lowest are a fair sample.
    return list(others.order_by("pk")[:size])
