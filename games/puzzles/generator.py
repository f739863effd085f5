"""Makes path.txt, the same every time: `python -m games.puzzles.generator`."""

from collections.abc import Iterator
from math import ceil, inf
from random import Random
from typing import NamedTuple

from games.engine.cards import SUITS, Card
from games.engine.position import Position, lay_out
from games.puzzles import ideas
from games.puzzles.catalogue import FILE, VARIANT, Puzzle

PUZZLES_A_CHAPTER = 12
DEEPEST_PILE = 4
# How far over its target a puzzle's difficulty may be.
LEEWAY = 0.35
SWAPS_A_DEAL = 60


class Recipe(NamedTuple):
    """Each range runs from the chapter's first puzzle to its last."""

    forks: tuple[ideas.Fork, ...]
    cards: tuple[int, int]
    sets: tuple[int, int]
    difficulty: tuple[float, float]
    has_fives: bool = True
    has_deep_knots: bool = False


LESSON = (
    "7H 4S | 3S 9D | 6D 2C | AC 8H",
    "KS 6H KH | KD 2C | 4S KC | 8D",
    "7S 6C | 3C 4H AD | 7H 3D 9S",
)
RECIPES = {
    "partner": Recipe((ideas.on_its_own_partner,), (8, 16), (0, 0), (0.5, 1.6), has_fives=False),
    "crossed": Recipe((ideas.crossed_pairs,), (8, 20), (0, 0), (0.8, 2.0), has_fives=False),
    "fives": Recipe((ideas.wrong_fives,), (8, 20), (0, 0), (1.0, 2.4)),
    "digging": Recipe((ideas.must_dig,), (12, 24), (1, 1), (1.2, 3.0)),
    "ranks": Recipe((ideas.wrong_rank,), (12, 28), (2, 2), (1.4, 3.6)),
    "waiting": Recipe((ideas.pair_must_wait,), (16, 28), (0, 0), (2.0, 3.6)),
    "order": Recipe((ideas.sets_in_order,), (16, 32), (3, 4), (2.0, 4.2)),
    "ahead": Recipe((ideas.deep_knot,), (16, 36), (0, 1), (2.2, 4.6), has_deep_knots=True),
    "together": Recipe(
        (ideas.wrong_pair, ideas.wrong_rank), (32, 48), (2, 4), (3.5, 7.0), has_deep_knots=True
    ),
    "pack": Recipe((ideas.wrong_rank,), (52, 52), (4, 4), (5.0, 13.0), has_deep_knots=True),
}


def chapter(name: str) -> Iterator[Puzzle]:
    recipe, dice, last = RECIPES[name], Random(name), 0.0
    for place in range(PUZZLES_A_CHAPTER):
        cards, sets, target = (
            first + (final - first) * place / (PUZZLES_A_CHAPTER - 1)
            for first, final in (recipe.cards, recipe.sets, recipe.difficulty)
        )
        position = _find(recipe, round(cards / 4), round(sets), max(last, target), dice)
        last = ideas.difficulty(position)
        yield Puzzle(f"{name}-{place + 1}", position.piles)


def _find(recipe: Recipe, fours: int, sets: int, target: float, dice: Random) -> Position:
    """Deals, and then swaps two cards at a time, keeping each swap that does no harm."""
    while True:
        best = _laid_out(_cards(fours, sets, recipe, dice), dice)
        miss = _miss(best, recipe, target)
        for _ in range(SWAPS_A_DEAL if miss < inf else 0):
            if not miss:
                return best
            other = _swapped(best, dice)
            if (others_miss := _miss(other, recipe, target)) <= miss:
                best, miss = other, others_miss


def _miss(position: Position, recipe: Recipe, target: float) -> float:
    """How far it is from the puzzle that is wanted."""
    if not all(ideas.needs(position, fork) for fork in recipe.forks):
        return inf
    # No long knot comes before the chapter that teaches them.
    if not recipe.has_deep_knots and any(map(ideas.deep_knot, ideas.on_the_way(position))):
        return inf
    found = ideas.difficulty(position)
    return max(0, target - found, found - target - LEEWAY)


def _swapped(position: Position, dice: Random) -> Position:
    first, second = dice.sample([card for pile in position.piles for card in pile], 2)
    swap = {first: second, second: first}
    return lay_out(VARIANT, ([swap.get(card, card) for card in pile] for pile in position.piles))


def _cards(fours: int, sets: int, recipe: Recipe, dice: Random) -> list[Card]:
    """In fours, each a set or two like pairs, since a lone pair leaves nothing to choose."""
    pairs = [["5" + suit for suit in SUITS]] * recipe.has_fives
    for ranks in ideas.FAMILIES[:4]:
        low, high = ([rank + suit for suit in dice.sample(SUITS, 4)] for rank in ranks)
        pairs += [low[:2] + high[:2], low[2:] + high[2:]]
    faces = [[rank + suit for suit in SUITS] for rank in VARIANT.set_ranks]
    chosen = dice.sample(faces, sets) + dice.sample(pairs, fours - sets)
    return [card for four in chosen for card in four]


def _laid_out(cards: list[Card], dice: Random) -> Position:
    dice.shuffle(cards)
    count = min(VARIANT.piles, ceil(len(cards) / 3) + (len(cards) < 12))
    piles = [[cards.pop()] for _ in range(count)]
    for card in cards:
        dice.choice([pile for pile in piles if len(pile) < DEEPEST_PILE]).append(card)
    return lay_out(VARIANT, piles)


def main() -> None:
    lines = [f"lesson-{number}: {piles}" for number, piles in enumerate(LESSON, 1)]
    lines += [str(puzzle) for name in RECIPES for puzzle in chapter(name)]
    FILE.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
