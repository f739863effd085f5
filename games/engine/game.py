"""A game: a position, and the way back from it."""

from bisect import bisect_left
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

    def undo(self, steps: int = 1) -> "Game":
        variant = self.position.variant
        if steps > 1 and not variant.face_up:
            raise IllegalMove("one_undo_at_a_time", variant=variant.id)
        if not self.line:
            raise IllegalMove("nothing_to_undo")
        if steps > len(self.line):
            raise IllegalMove("too_far_back", steps=steps, made=len(self.line))
        return Game(self.positions[:-steps], self.line[:-steps])

    def last_winnable(self) -> int | None:
        """How many moves of the line had been made when it could last be won. None if never."""
        if solver.can_be_won(self.position):
            return len(self.line)
        lost_from = bisect_left(self.positions, True, key=lambda each: not solver.can_be_won(each))
        return lost_from - 1 if lost_from else None

    def hint(self) -> Move:
        """A safe move; undo after an early park; resign when the deal has nothing more to give.

        With all cards face up, a lost game's hint is always the undo that goes back to where it
        could last be won. That has no steps if it never could.
        """
        position = self.position
        if position.variant.face_up and not position.won:
            if move := solver.best_move(position):
                return move
            made = self.last_winnable()
            return UNDO._replace(steps=0 if made is None else len(self.line) - made)
        waiting = position.variant.talon_waits and position.reserve
        if waiting and not solver.whole_set_shows(position, position.reserve[0]):
            return UNDO
        return solver.best_move(position) or RESIGN
