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


def test_an_easy_deal_with_a_hidden_trap_is_no_monday():
    easy = piles(
        "8H 2H TD 9C | KD AH 3C 8S | 6D 5C 4D 2D | 5S JS 8D 5D | KS 6C 9S TS |"
        "QS KC JH 4C | 7C 3D KH TH | 7S 2C JD 9H | QD AS 3S TC |"
        "4H 2S AD 7D | 9D QH 7H 6S | 8C 3H QC AC | 6H 5H 4S JC"
    )
    assert puzzle_grades.level(easy) == 1
    assert puzzle_grades.habit_fares_as_it_should(easy, 1)
    assert not puzzle_grades.is_fair_for(easy, 1)
    assert puzzle_grades.is_fair_for(easy, 3)
    assert puzzle_grades.is_fair_for(first_daily(1), 1)
