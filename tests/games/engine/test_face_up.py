from functools import cache
from random import Random

import pytest

from games.engine import rules, solver
from games.engine.cards import PACK
from games.engine.errors import IllegalMove, Malformed
from games.engine.game import Game
from games.engine.moves import parse_move
from games.engine.position import deal, lay_out
from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS
from games.wording import worded
from tests.boards import DECK, OPEN, piles
from tests.conformance import reference_open_deals

pytestmark = pytest.mark.storeless


def played(text, *moves):
    game = Game((piles(text),))
    for move in moves:
        game = game.play(parse_move(move))
    return game


@cache
def plain_search(position):
    moves = rules.legal_moves(position)
    return position.won or any(plain_search(rules.after(position, move)) for move in moves)


def test_cards_are_dealt_across_and_earlier_ones_lie_on_top():
    start = deal(OPEN, DECK)
    assert start.board == DECK[:13]
    assert start.piles[0] == (DECK[0], DECK[13], DECK[26], DECK[39])
    assert start.piles[12] == (DECK[12], DECK[25], DECK[38], DECK[51])
    assert start.talon == ()


def test_a_park_uncovers_at_once_and_an_empty_pile_stays_empty():
    position = played("KH 3S | 7D | QS 5C", "park KH", "pair 3S 7D").position
    assert position.piles == ((), (), ("QS", "5C"))
    assert (position.board, position.reserve, position.cleared) == ((None, None, "QS"), ("KH",), 2)
    assert rules.is_stuck(position)


def test_a_small_deck_is_won_when_nothing_is_left():
    game = played("KH KS | KD KC", "park KH", "park KS", "park KD")
    assert not game.position.won
    assert game.play(parse_move("park KC")).position.won
    assert not played("KH", "park KH").position.won


def test_a_covered_card_cannot_be_played():
    with pytest.raises(IllegalMove) as refusal:
        played("5C 3S | 7D", "pair 3S 7D")
    assert worded(refusal.value) == "The 3 of spades is under another card."


def test_the_reference_deals():
    for reference in reference_open_deals():
        game = Game.begin(OPEN, tuple(reference["deck"]))
        start = game.position
        assert set(rules.legal_moves(start)) == set(map(parse_move, reference["legal"]))
        assert set(solver.safe_moves(start)) == set(map(parse_move, reference["winning"]))
        assert solver.can_be_won(start) == reference["winnable"]
        for move in reference["line"] or []:
            assert solver.is_safe(game.position, parse_move(move))
            game = game.play(parse_move(move))
        assert game.position.won == reference["winnable"]


def small_deck(dice):
    """Six ranks, with a card missing now and then."""
    ranks = dice.choice(["KQ37A9", "KQJ375", "K37A95"])
    cards = dice.sample([card for card in PACK if card[0] in ranks], dice.choice([23, *[24] * 9]))
    count = dice.randint(6, 9)
    return lay_out(OPEN, [cards[pile::count] for pile in range(count)])


def test_the_pruned_search_agrees_with_plain_search_on_small_decks():
    dice, verdicts = Random(1), []
    for _ in range(120):
        position = small_deck(dice)
        while moves := list(rules.legal_moves(position)):
            keeping = [move for move in moves if plain_search(rules.after(position, move))]
            assert list(solver.safe_moves(position)) == keeping
            assert solver.solve(position).end.won == solver.can_be_won(position) == bool(keeping)
            verdicts.append(bool(keeping))
            position = rules.after(position, dice.choice(moves))
        plain_search.cache_clear()
    assert min(verdicts.count(True), verdicts.count(False)) > 100


def test_the_pruned_search_agrees_with_plain_search_in_the_middle_of_whole_deals():
    dice, verdicts = Random(2), []
    for number in range(150):
        position = deal(OPEN, deck_from_seed(f"{number:064x}"))
        for _ in range(10):
            moves = list(solver.safe_moves(position))
            position = rules.after(position, dice.choice(moves)) if moves else position
        for move in rules.legal_moves(position) if position.cleared else []:
            following = rules.after(position, move)
            verdicts.append(plain_search(following))
            assert solver.can_be_won(following) == verdicts[-1]
        plain_search.cache_clear()
    assert min(verdicts.count(True), verdicts.count(False)) > 10


TRAP = "3S | 7D 3H | 7C | AH | 9H | 2H | 8H"


def test_a_hint_keeps_the_game_winnable():
    assert str(played("7C | 3S | 7D 3H").hint()) == "pair 3S 7D"


def test_a_lost_games_hint_is_the_way_back_to_where_it_could_last_be_won():
    assert str(played(TRAP, "pair AH 9H", "pair 3S 7C").hint()) == "undo"
    assert str(played(TRAP, "pair AH 9H", "pair 3S 7C", "pair 2H 8H").hint()) == "undo 2"
    assert str(played(TRAP, "pair 3S 7C", "pair AH 9H", "pair 2H 8H").hint()) == "undo 3"
    assert played("7D 3H | AH | 9H", "pair AH 9H").hint().steps == 0


def test_one_undo_goes_back_any_number_of_moves():
    game = played(TRAP, "pair AH 9H", "pair 3S 7C", "pair 2H 8H")
    assert game.undo(2) == played(TRAP, "pair AH 9H")
    assert game.undo(3) == played(TRAP)
    with pytest.raises(IllegalMove) as refusal:
        game.undo(4)
    assert worded(refusal.value) == "You cannot undo 4 moves: the most is 3."


def test_a_game_with_a_talon_undoes_one_move_at_a_time():
    game = Game.begin(VARIANTS["tens"], DECK, map(parse_move, ["pair 5H 5C", "pair 7H 3S"]))
    with pytest.raises(IllegalMove) as refusal:
        game.undo(2)
    assert worded(refusal.value) == "Tens undoes one move at a time."


@pytest.mark.parametrize(
    ("text", "spelt"),
    [(" UNDO  12 ", "undo 12"), ("undo 1", "undo"), ("undo 03", "undo 3"), ("undo ٣", "undo 3")],
)
def test_an_undo_may_have_a_count(text, spelt):
    assert str(parse_move(text)) == spelt


@pytest.mark.parametrize("count", ["0", "-1", "53", "1.5", "7H", "2 3", "²", "9" * 5000], ids=len)
def test_a_count_that_is_none_is_refused(count):
    with pytest.raises(Malformed) as refusal:
        parse_move(f"undo {count}")
    assert worded(refusal.value).endswith("undo takes a number from 1 to 52, or none.")
