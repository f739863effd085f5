import pytest

from games.engine.errors import IllegalMove
from games.engine.moves import parse_move
from games.engine.position import deal
from games.engine.rules import play
from games.engine.variants import VARIANTS
from games.wording import worded
from tests.boards import DECK, cards, described, position

pytestmark = pytest.mark.storeless


def played(start, *moves):
    for move in moves:
        start = play(start, parse_move(move))
    return start


@pytest.mark.parametrize(
    ("variant", "piles", "columns", "slots"),
    [
        ("tens", 13, 7, 4),
        ("tens-out", 12, 4, 0),
        ("tens-out-clear", 12, 4, 0),
        ("nines", 9, 3, 4),
        ("elevens", 9, 3, 3),
        ("elevens-too", 9, 3, 3),
        ("thirteens", 10, 5, 0),
    ],
)
def test_the_deal_fills_the_piles_in_order(variant, piles, columns, slots):
    dealt = deal(VARIANTS[variant], DECK)
    assert (dealt.board, dealt.talon) == (DECK[:piles], DECK[piles:])
    assert (dealt.variant.columns, dealt.variant.slots) == (columns, slots)


@pytest.mark.parametrize(
    ("variant", "board", "reserve", "legal"),
    [
        ("tens", "7H 3S 5C 5D TH 8C", "", ["pair 3S 7H", "pair 5C 5D", "park TH"]),
        ("tens", "KH QS KD AC 9C", "KS", ["pair AC 9C", "park KD", "park KH"]),
        ("tens-out", "TH KS 6C 4D", "", ["pair 4D 6C", "single TH"]),
        ("tens-out-clear", "JH KS -- QD", "", ["sweep"]),
        ("tens-out-clear", "JH KS 2C QD", "", []),
        ("nines", "9H 8S AC TD JC", "JS", ["pair AC 8S", "park TD", "single 9H"]),
        ("elevens", "TH AS JC QD", "QS", ["pair AS TH", "park JC"]),
        ("elevens-too", "5H 6S KC", "", ["pair 5H 6S", "park KC"]),
        ("thirteens", "KH QS AC JD 2C", "", ["pair 2C JD", "pair AC QS", "single KH"]),
    ],
)
def test_legal_moves(variant, board, reserve, legal):
    assert described(position(variant, board, reserve=reserve))["legal"] == legal


def test_empty_piles_refill_lowest_first_while_the_talon_lasts():
    end = played(position("tens", "7H 2C 3S", talon="KD"), "pair 3S 7H")
    assert (end.board, end.talon, end.cleared) == (cards("KD 2C --"), (), 2)


def test_the_talon_waits_for_the_set_and_then_fills_every_pile():
    start = position("tens", "KH KS 7H KD 3S KC", talon="AC 2C 3C 4C 5C 6C 8C")
    waiting = played(start, "park KH", "park KS", "pair 7H 3S", "park KD")
    assert (waiting.board, waiting.cleared) == (cards("-- -- -- -- -- KC"), 2)
    assert waiting.reserve == cards("KH KS KD")
    end = played(waiting, "park KC")
    assert (end.board, end.reserve, end.cleared) == (cards("AC 2C 3C 4C 5C 6C"), (), 6)


@pytest.mark.parametrize(
    ("variant", "board"), [("elevens", "AC 2C"), ("elevens-too", "-- 2C"), ("nines", "-- 2C")]
)
def test_a_park_refills_only_where_the_talon_does_not_wait(variant, board):
    assert played(position(variant, "JH 2C", talon="AC"), "park JH").board == cards(board)


def test_a_sweep_clears_the_board_and_play_goes_on():
    end = played(position("tens-out-clear", "JH QS KD", talon="4C 6C"), "sweep")
    assert (end.board, end.cleared, end.won) == (cards("4C 6C --"), 3, False)


@pytest.mark.parametrize(
    ("start", "status"),
    [
        (position("tens", "-- --", cleared=52), "won"),
        (position("tens-out", "JH QS KD", talon="4C 6C"), "won"),
        (position("tens-out-clear", "JH QS KD", talon="4C 6C"), "playing"),
        (position("tens", "2C 3C", talon="7C 8C"), "stuck"),
        (position("tens", "-- QH", reserve="KH", talon="KS"), "stuck"),
    ],
)
def test_the_end(start, status):
    assert described(start)["status"] == status


@pytest.mark.parametrize(
    ("variant", "move", "reason"),
    [
        ("tens", "pair 7H 4S", "4 + 7 is 11, not 10."),
        ("tens", "pair 7H QD", "A queen leaves in a parked set, not in a pair."),
        ("tens-out", "pair 7H TH", "A 10 leaves alone, not in a pair."),
        ("tens-out", "pair 7H QD", "Face cards do not pair."),
        ("tens", "pair 5C 5C", "A pair needs two different cards."),
        ("tens", "pair 7H 3S", "The 3 of spades is not on the board."),
        ("tens", "pair 7H 3D", "The 3 of diamonds is not on the board."),
        ("tens", "single TH", "The 10 of hearts cannot leave alone."),
        ("tens", "park 7H", "The 7 of hearts cannot be parked."),
        ("tens", "park TH", "Finish the set of queens first."),
        ("nines", "park QD", "A queen is already parked."),
        ("tens", "sweep", "Tens has no sweep move."),
        ("tens-out-clear", "sweep", "A sweep needs a board of face cards only."),
    ],
)
def test_a_refusal_names_its_cause(variant, move, reason):
    start = position(variant, "7H 4S 5C TH QD", reserve="QS", talon="3S")
    with pytest.raises(IllegalMove) as refusal:
        played(start, move)
    assert worded(refusal.value) == reason


def test_a_printed_position_keeps_the_talon_secret():
    assert repr(position("tens", "7H --", talon="3S")) == "<tens: 7H -->"
