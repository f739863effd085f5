import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.cards import PACK, parse_card, parse_deck
from games.engine.errors import Malformed
from games.engine.moves import CARDS_NAMED, parse_move
from games.wording import worded

pytestmark = pytest.mark.storeless


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("pair 7H 3S", "pair 3S 7H"),
        ("  PAIR\t3s   7h ", "pair 3S 7H"),
        ("park 10h", "park TH"),
        ("Undo", "undo"),
    ],
)
def test_case_spaces_and_order_do_not_matter(text, move):
    assert str(parse_move(text)) == move


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a move"),
        ("jump 7H", "use one of pair, single"),
        ("pair 7H", "pair takes two cards"),
        ("hint 7H", "hint takes no card"),
        ("park 1H", "'1H' is not a card"),
        ("park Kſ", "is not a card"),
        ("park " + "x" * 500, "x…' is not a card"),
    ],
)
def test_a_malformed_move_is_refused_with_its_cause(text, cause):
    with pytest.raises(Malformed) as refusal:
        parse_move(text)
    assert cause in worded(refusal.value)


def test_a_deck_is_read_loosely():
    assert parse_deck([f" {card.replace('T', '10').lower()}" for card in PACK]) == PACK


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (PACK[:51], "this one has 51"),
        ((*PACK[:51], "AC"), "ace of clubs more than once"),
        ((*PACK[:51], "ZZ"), "'ZZ' is not a card"),
    ],
)
def test_a_malformed_deck_is_refused_with_its_cause(deck, cause):
    with pytest.raises(Malformed) as refusal:
        parse_deck(deck)
    assert cause in worded(refusal.value)


NEAR_MISSES = st.lists(
    st.sampled_from([*CARDS_NAMED, *PACK, "10h", "", "1"]) | st.text(), max_size=4
)


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.text() | NEAR_MISSES.map(" ".join))
def test_any_text_is_read_the_same_twice_or_refused_in_a_printable_sentence(text):
    for parse in (parse_move, parse_card):
        try:
            outcome = parse(text)
        except Malformed as refusal:
            outcome = refusal
        if isinstance(outcome, Malformed):
            assert worded(outcome).isprintable()
        else:
            assert parse(str(outcome)) == outcome
