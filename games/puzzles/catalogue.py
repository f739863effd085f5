"""The puzzles, in the path's order. Progress is stored by id, so a released id keeps its cards."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from games.engine.cards import Deck
from games.engine.position import Position, lay_out
from games.engine.variants import VARIANTS

FILE = Path(__file__).with_name("path.txt")
VARIANT = VARIANTS["tens-open"]


class Puzzle(NamedTuple):
    # Its chapter and its number there, as in fives-3.
    id: str
    # Each pile's cards, top first.
    piles: tuple[Deck, ...]

    @classmethod
    def parse(cls, line: str) -> Self:
        id_, piles = line.split(":")
        return cls(id_, tuple(tuple(pile.split()) for pile in piles.split("|")))

    def __str__(self) -> str:
        return f"{self.id}: {' | '.join(map(' '.join, self.piles))}"

    @property
    def chapter(self) -> str:
        return self.id.rpartition("-")[0]

    @property
    def position(self) -> Position:
        return lay_out(VARIANT, self.piles)


@cache
def puzzles() -> dict[str, Puzzle]:
    return {each.id: each for each in map(Puzzle.parse, FILE.read_text().splitlines())}
