from random import Random

import pytest

from games.engine import difficulty, puzzle_grades
from games.engine.modelled_players import at_random, by_habit, traps_met, wins
from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from tests.boards import OPEN, piles

pytestmark = pytest.mark.storeless


def first_daily(level):
    decks = (deck_from_seed(f"{number:064x}") for number in range(5000))
    graded = (deck for deck in decks if difficulty.level(OPEN, deck) == level)
    return deal(OPEN, next(deck for deck in graded if difficulty.makes_a_daily(OPEN, deck, level)))


def test_habit_finishes_a_set_then_pairs_and_parks_last():
    def first(layout):
        return str(by_habit(piles(layout), Random(0))[0])

    assert first("7H | 3S | KH | KS | KD | KC").startswith("park K")
    assert first("7H | 3S | KH | KS | KD") == "pair 3S 7H"
    assert first("QH | KH | KS").startswith("park K")


def test_a_trap_is_a_losing_move_that_habit_would_make():
    # Two kings show and one queen, but a king lies under that queen.
    assert set(traps_met(piles("KH KD | KS | QS QH QD QC KC"), Random(0))) == {1}
    assert traps_met(piles("7H 5C | 3S 5D"), Random(0)) == []


@pytest.mark.parametrize(("level", "fewest", "most"), [(1, 90, 300), (5, 0, 15)])
def test_with_other_dice_habit_often_wins_on_monday_and_hardly_on_friday(level, fewest, most):
    start, dice = first_daily(level), Random(4)
    assert fewest <= sum(wins(by_habit, start, dice) for _ in range(300)) <= most
    assert sum(wins(at_random, start, dice) for _ in range(300)) <= 75


def test_a_deal_that_plays_itself_falls_to_luck():
    assert puzzle_grades.falls_to_luck(piles("3S | 7D 3H | 7C"))
    assert not puzzle_grades.falls_to_luck(first_daily(5))
