"""Where a face-up game went wrong. It searches, so it belongs in the slow lane."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import solver
from games.engine.game import Game
from games.engine.knots import Knot, plain_reason, tangle
from games.engine.moves import HINT, RESIGN, Move
from games.engine.position import Position
from games.models import GameSession
from games.selectors.timelines import Logged, timeline

# These bound the searching, however long the log.
UNDONE_LINES_READ = 20
TURNS_SHOWN = 3


class WrongTurn(NamedTuple):
    """A move before which the game could be won, and after which it could not."""

    # Its place in its line, from 1.
    number: int
    # How many actions of the log come before it.
    after_actions: int
    at_ms: int
    position: Position
    move: Move
    # Every move that would have kept the game.
    instead: list[Move]
    reason: Knot | None
    was_taken_back: bool


class Analysis(NamedTuple):
    # Only a practice deal can be lost from the start.
    deal_can_be_won: bool
    # The one that lost the game, if any did, and then the first that were taken back.
    wrong_turns: list[WrongTurn]
    # If not, there may be wrong turns among the later lines that were taken back.
    has_read_every_line: bool = True


def analysis(session: GameSession) -> Analysis:
    start = session.game.positions[0]
    if not solver.can_be_won(start):
        return Analysis(False, [])
    log = timeline(session).log
    *undone, standing = _lines(log)
    turns: dict[tuple[Position, Move], WrongTurn] = {}
    for line in (standing, *undone[:UNDONE_LINES_READ]):
        game = Game.begin(start.variant, session.deck, (log[place].move for place in line))
        made = game.last_winnable() or 0
        if made < len(line) and (mistake := (game.positions[made], game.line[made])) not in turns:
            lost = game.positions[made + 1]
            turns[mistake] = WrongTurn(
                made + 1,
                line[made],
                log[line[made]].at_ms,
                *mistake,
                instead=list(solver.safe_moves(game.positions[made])),
                reason=plain_reason(lost) or tangle(lost),
                was_taken_back=line is not standing,
            )
        if len(turns) == TURNS_SHOWN:
            break
    return Analysis(True, list(turns.values()), len(undone) <= UNDONE_LINES_READ)


def _lines(log: list[Logged]) -> Iterator[list[int]]:
    """Each line that the player turned back from, and then the last, as places in the log."""
    line: list[int] = []
    has_grown = False
    for place, (move, *_) in enumerate(log):
        if move.is_undo:
            if has_grown:
                yield line
            line, has_grown = line[: -move.steps], False
        elif move not in (HINT, RESIGN):
            line, has_grown = [*line, place], True
    yield line
