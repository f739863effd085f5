from random import Random

import pytest

from games.engine import rules, solver
from games.engine.knots import plain_reason, tangle
from games.engine.moves import parse_move
from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.wording import worded
from tests.boards import OPEN, piles

pytestmark = pytest.mark.storeless


@pytest.mark.parametrize(
    ("layout", "move", "sentence"),
    [
        ("3S | 7D 3H | 7C", "pair 3S 7C", "The last 3 now lies under the last 7."),
        ("5S | 5D 5H | 5C", "pair 5S 5C", "The last two 5s now lie in one pile."),
        (
            "KH | QS KS | KD | KC | QH | QD | QC",
            "park KH",
            "The king of spades lies under the queen of spades, which cannot be parked until the"
            " kings are done.",
        ),
        (
            "3S | 7D 3H 3C | 7C | 7H",
            "pair 3S 7C",
            "Every partner left for the 7 of diamonds now lies in its own pile.",
        ),
        (
            "3S | 7D 3H | 7H 3C | 7C",
            "pair 3S 7C",
            "Every 3 that is left now lies under one of the 7s.",
        ),
        (
            "KH | 7D KS | KD | KC | QS 3H | QH | QD | QC",
            "park KH",
            "The king of spades lies under the 7 of diamonds, whose partners are out of reach"
            " until the kings are done.",
        ),
        (
            "3S | 7C | 7D AH | 9H 3H",
            "pair 3S 7C",
            "The last two pairs of their kinds now wait for each other: the ace of hearts lies"
            " under the 7 of diamonds, and the 3 of hearts under the 9 of hearts.",
        ),
    ],
)
def test_a_plain_reason_is_one_sentence(layout, move, sentence):
    before = piles(layout)
    assert solver.can_be_won(before)
    assert plain_reason(before) is None
    lost = rules.play(before, parse_move(move))
    assert not solver.can_be_won(lost)
    assert worded(plain_reason(lost)) == sentence


def test_a_deeper_loss_names_only_the_ranks_that_are_to_blame():
    lost = piles("KH 3S | 7D QH | QS KS | KD | KC | QD | QC | 5C | 5D")
    assert plain_reason(lost) is None
    knot = tangle(lost)
    assert worded(knot) == (
        "The 3s, 7s, queens and kings now hold each other up, whichever way they are played."
    )
    assert "5C" not in knot.cards


def test_no_reason_is_found_in_a_game_that_can_be_won():
    dice, seen = Random(3), 0
    for number in range(200):
        position = deal(OPEN, deck_from_seed(f"{number:064x}"))
        while moves := list(solver.safe_moves(position)):
            assert plain_reason(position) is None
            position, seen = rules.after(position, dice.choice(moves)), seen + 1
    assert seen > 1000
