from collections import Counter
from datetime import date

import pytest

from games.engine import difficulty
from games.engine.game import Game
from games.engine.moves import parse_move
from games.engine.position import deal
from games.engine.seeds import commitment, deck_from_seed
from games.engine.sieve import can_be_won
from games.engine.solver import safe_moves, solve
from games.engine.variants import VARIANTS
from tests.boards import DECK, SEED, cards, first_seed, position

pytestmark = pytest.mark.storeless
TENS = VARIANTS["tens"]


def test_the_published_recipe():
    assert deck_from_seed(SEED) == cards("""
        5H 7H 8D 9D AC KD KC KH 5C 3S 9S 2H 6S 2S 3D TH AS 6H JD 7S QH KS 3C 7C 8C 2D
        8S 6D TC QD 7D 9H QS QC 3H 8H 9C AD 6C TD JC 4S 4C 5S TS 4H JS 4D JH 5D 2C AH""")
    assert commitment(date(2027, 1, 1), "tens", SEED) == (
        "7cf24a74bb656fe4cd2144d0a46423f8923c4f0d23ddfdc97330cea5c53a00fa"
    )


@pytest.mark.parametrize(
    ("variant", "board", "safe"),
    [
        ("tens", "KH KS KD QC", 0),
        ("tens", "KH KS KD KC QC", 4),
        ("nines", "TH JS QD", 0),
        ("nines", "TH JS QD KC", 4),
        ("elevens-too", "JS QD", 0),
        ("elevens", "JS QD", 2),
    ],
)
def test_a_park_is_safe_once_its_set_shows_or_where_the_talon_does_not_wait(variant, board, safe):
    assert len(list(safe_moves(position(variant, board)))) == safe


@pytest.mark.parametrize("variant", VARIANTS)
def test_following_hints_wins_a_winnable_deal(variant):
    game = Game.begin(VARIANTS[variant], deck_from_seed(first_seed(variant, winnable=True)))
    while game.hint().kind != "resign":
        game = game.play(game.hint())
    assert game.position.won


def test_the_hint_after_an_early_park_is_to_undo():
    assert str(Game.begin(TENS, DECK).play(parse_move("park KD")).hint()) == "undo"


def test_the_hint_is_to_finish_a_begun_set():
    assert str(Game((position("tens", "7H 3S KH", reserve="KS KD KC"),)).hint()) == "park KH"


def test_an_unwinnable_deal_has_no_level():
    assert difficulty.level(TENS, deck_from_seed(first_seed("tens", winnable=False))) is None


def test_scarcity_is_the_mean_of_one_over_the_moves_on_offer():
    # Two 10s and then one are on offer, and the board is then all faces.
    deck = cards("TH TS JC JD JH JS QC QD QH QS KC KD KH KS")
    assert difficulty.scarcity(VARIANTS["tens-out"], deck) == pytest.approx((1 / 2 + 1) / 2)


@pytest.mark.parametrize("variant", ["tens", "nines", "elevens", "elevens-too", "thirteens"])
def test_the_levels_share_winnable_deals_about_equally(variant):
    levels, number = Counter(), 10**9
    while levels.total() < 210:
        number += 1
        if level := difficulty.level(VARIANTS[variant], deck_from_seed(f"{number:064x}")):
            levels[level] += 1
    assert all(15 <= levels[level] <= 45 for level in difficulty.LEVELS)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_sieve_agrees_with_the_solver(variant):
    decks = [deck_from_seed(f"{number:064x}") for number in range(1500)]
    verdicts = [solve(deal(variant, deck)).end.won for deck in decks]
    assert [can_be_won(variant, deck) for deck in decks] == verdicts
    assert set(verdicts) == {True, False}
