"""A game: a position, and the way back from it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from games.engine import rules, solver
from games.engine.cards import Deck
from games.engine.errors import IllegalMove
from games.engine.moves import RESIGN, UNDO, Move
from games.engine.position import Position, deal
from games.engine.variants import Variant


class Game(NamedTuple):
    # The deal, then the position after each move of the line.
    positions: tuple[Position, ...]
    # The moves that stand. An undone move is no longer in the line.
    line: tuple[Move, ...] = ()

    @classmethod
    def begin(cls, variant: Variant, deck: Deck, line: Iterable[Move] = ()) -> Self:
        """Deal, and retrace a line that was checked when it was played."""
        line = tuple(line)
        positions = [deal(variant, deck)]
        for move in line:
            positions.append(rules.after(positions[-1], move))
        return cls(tuple(positions), line)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def play(self, move: Move) -> "Game":
        return Game((*self.positions, rules.play(self.position, move)), (*self.line, move))

    def undo(self) -> "Game":
        if not self.line:
            raise IllegalMove("nothing_to_undo")
        return Game(self.positions[:-1], self.line[:-1])

    def hint(self) -> Move:
        """A safe move; undo after an early park; resign when the deal has nothing more to give."""
        position = self.position
        waiting = position.variant.talon_waits and position.reserve
        if waiting and not solver.whole_set_shows(position, position.reserve[0]):
            return UNDO
        return solver.best_move(position) or RESIGN
