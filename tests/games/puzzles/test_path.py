"""The puzzles themselves."""

from hashlib import sha256
from itertools import groupby, pairwise
from statistics import fmean

import pytest

from games.engine.cards import PACK
from games.engine.modelled_players import at_random
from games.engine.puzzle_grades import share_won
from games.engine.solver import solve
from games.puzzles import generator, ideas
from games.puzzles.catalogue import puzzles
from tests.boards import piles

pytestmark = pytest.mark.storeless
PATH = list(puzzles().values())
CHAPTERS = {name: list(each) for name, each in groupby(PATH, lambda puzzle: puzzle.chapter)}


def cards_of(puzzle):
    return [card for pile in puzzle.piles for card in pile]


def test_the_path_runs_from_a_lesson_on_eight_cards_to_the_whole_pack():
    assert list(CHAPTERS) == ["lesson", *generator.RECIPES]
    assert (len(CHAPTERS["lesson"]), len(cards_of(PATH[0]))) == (3, 8)
    assert sorted(cards_of(PATH[-1])) == sorted(PACK)
    assert len({frozenset(puzzle.piles) for puzzle in PATH}) == len(PATH) >= 120


def test_a_released_id_keeps_its_cards():
    """Players' progress is stored by id. Add puzzles under new ids, and leave these alone."""
    released = "\n".join(map(str, PATH[:123]))
    assert sha256(released.encode()).hexdigest()[:16] == "82a63106686f5faf"


def test_every_puzzle_can_be_won_and_fits_the_table():
    for puzzle in PATH:
        assert solve(puzzle.position).end.won, puzzle
        assert len(set(cards_of(puzzle))) == len(cards_of(puzzle)), puzzle
        assert len(puzzle.piles) <= 13
        assert all(1 <= len(pile) <= 4 for pile in puzzle.piles), puzzle


@pytest.mark.parametrize("name", generator.RECIPES)
def test_each_puzzle_needs_its_chapters_idea_and_is_no_easier_than_the_last(name):
    for puzzle in CHAPTERS[name]:
        for fork in generator.RECIPES[name].forks:
            assert ideas.needs(puzzle.position, fork), puzzle
    sizes = [len(cards_of(puzzle)) for puzzle in CHAPTERS[name]]
    grades = [ideas.difficulty(puzzle.position) for puzzle in CHAPTERS[name]]
    assert (sizes, grades) == (sorted(sizes), sorted(grades))
    assert grades[-1] >= grades[0] + 1


def test_luck_wins_less_and_less_along_the_path():
    """By another measure than the one that picked the puzzles."""
    luck = [share_won(at_random, puzzle.position, 60) for puzzle in PATH[3:]]
    by_fifth = [fmean(luck[start : start + 24]) for start in range(0, 120, 24)]
    assert all(earlier > later for earlier, later in pairwise(by_fifth)), by_fifth


def test_the_lesson_shows_pairs_then_digging_then_a_choice():
    first, second, third = (puzzle.position for puzzle in CHAPTERS["lesson"])
    assert ideas.difficulty(first) == ideas.difficulty(second) == 0
    assert ideas.needs(second, ideas.must_dig)
    assert ideas.needs(third, ideas.on_its_own_partner)
    # The page has a sentence for this one trap.
    assert {str(t) for at in ideas.on_the_way(third) for t in ideas.traps(at, "pair")} == {
        "pair 3C 7S"
    }


def test_the_generator_makes_what_is_committed():
    assert list(generator.chapter("crossed")) == CHAPTERS["crossed"]


@pytest.mark.parametrize(
    ("fork", "needed_in", "not_needed_in"),
    [
        (ideas.on_its_own_partner, "7H 3D | 7S | 3C", "7H | 3D | 7S | 3C"),
        (ideas.crossed_pairs, "4H 2S | 4C 8H | 2C 6C 8S | 6H", "7H 3D | 7S | 3C"),
        (ideas.wrong_fives, "5H 5D | 5S | 5C", "7H 3D | 7S | 3C | 5H | 5S"),
        (ideas.pair_must_wait, "4H 3D 7S | 7H | 3C | 6D", "7H 3D | 7S | 3C"),
        (ideas.must_dig, "KH KD | KS | KC", "KH | KD | KS | 7H KC | 3C"),
        (ideas.wrong_rank, "KH QH | QD | QS QC | KD KS KC", "KH KD KS KC | QH QD QS QC"),
        (
            ideas.sets_in_order,
            "KH QH JH | QD QS QC | JD JS JC | KD KS KC",
            "KH QH | QD QS QC | KD KS KC",
        ),
        (ideas.deep_knot, "4H 2S | 4C 8H | 2C 9H | AH 6C 8S | 6H", "4H 2S | 4C 8H | 2C 6C 8S | 6H"),
    ],
)
def test_an_idea_is_told_from_its_neighbours(fork, needed_in, not_needed_in):
    assert ideas.needs(piles(needed_in), fork)
    assert solve(piles(not_needed_in)).end.won
    assert not ideas.needs(piles(not_needed_in), fork)
