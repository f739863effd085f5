import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import rules, solver
from games.engine.cards import PACK
from games.engine.disguises import disguised, families, stand_ins
from games.engine.moves import move_of
from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS
from tests.boards import SEED, first_seed

pytestmark = pytest.mark.storeless
EACH_VARIANT = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
HEX = st.binary(min_size=16, max_size=16).map(bytes.hex)


def follow(variant, seed, disguise, choose):
    """Plays both decks side by side, and returns the last position of each."""
    deck, swaps = deck_from_seed(seed), stand_ins(variant, seed, disguise)
    plain, masked = deal(variant, deck), deal(variant, disguised(variant, deck, seed, disguise))

    def swapped(move):
        return move_of(move.kind, *(swaps[card] for card in move.cards))

    while True:
        moves = list(rules.legal_moves(plain))
        assert set(rules.legal_moves(masked)) == set(map(swapped, moves))
        assert set(solver.safe_moves(masked)) == set(map(swapped, solver.safe_moves(plain)))
        assert (masked.cleared, masked.won) == (plain.cleared, plain.won)
        if not moves:
            return plain, masked
        move = choose(plain, moves)
        plain, masked = rules.play(plain, move), rules.play(masked, swapped(move))


@EACH_VARIANT
@settings(deadline=None, max_examples=50)
@given(seed=HEX, disguise=HEX, chance=st.randoms(use_true_random=False))
def test_any_line_has_the_same_legal_moves_at_each_step(variant, seed, disguise, chance):
    plain, masked = follow(variant, seed, disguise, lambda _, moves: chance.choice(moves))
    assert rules.is_stuck(masked) == rules.is_stuck(plain)


@EACH_VARIANT
@settings(deadline=None, max_examples=20)
@given(disguise=HEX)
def test_a_winnable_deal_is_won_by_the_same_line(variant, disguise):
    seed = first_seed(variant.id, winnable=True)
    _, masked = follow(variant, seed, disguise, lambda position, _: solver.best_move(position))
    assert masked.won


@EACH_VARIANT
def test_disguises_differ_in_ranks_suits_and_piles(variant):
    deck = deck_from_seed(SEED)
    decks = [disguised(variant, deck, SEED, str(number)) for number in range(60)]
    assert all(sorted(each) == sorted(PACK) for each in decks)
    assert len({each[: variant.piles] for each in decks}) == 60
    assert len({stand_ins(variant, SEED, str(number))["AC"] for number in range(60)}) > 16
    piles = {each.index(stand_ins(variant, SEED, str(n))[deck[0]]) for n, each in enumerate(decks)}
    assert len(piles) > variant.piles / 2


def test_the_recipe_never_changes():
    tens = VARIANTS["tens"]
    assert families(tens) == (("A9", "28", "37", "46"), ("5",), ("T", "J", "Q", "K"))
    deck = disguised(tens, deck_from_seed(SEED), SEED, "00" * 16)
    assert " ".join(deck[:15]) == "5C 2D QS QH 9H QC 5H 6H 4S 7S 7D 8H 3D 4C 8S"
