from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.cards import PACK
from games.engine.errors import IllegalMove
from games.engine.game import Game
from games.engine.moves import SWEEP, move_of
from games.engine.rules import legal_moves
from games.engine.seeds import deck_from_seed
from games.engine.solver import safe_moves, solve
from games.engine.variants import VARIANTS
from tests.boards import first_seed

pytestmark = [pytest.mark.storeless, pytest.mark.parametrize("variant", VARIANTS)]
quick = settings(max_examples=30, derandomize=True, deadline=None, database=None)


def any_game(data, variant):
    """Random decks mostly jam early, so a winnable one is drawn as often."""
    winnable = deck_from_seed(first_seed(variant, winnable=True))
    deck = data.draw(st.just(winnable) | st.permutations(PACK).map(tuple))
    return Game.begin(VARIANTS[variant], deck)


def playout(data, game, moves_of):
    yield game
    while moves := list(moves_of(game.position)):
        game = game.play(data.draw(st.sampled_from(moves)))
        yield game


@quick
@given(st.data())
def test_all_52_cards_are_always_accounted_for(variant, data):
    gone = set()
    for game in playout(data, any_game(data, variant), legal_moves):
        now = game.position
        if game.line:
            gone |= set(game.line[-1].cards or game.positions[-2].showing)
        cleared = gone - set(now.reserve)
        assert sorted([*chain(*now.piles), *now.reserve, *now.talon, *cleared]) == sorted(PACK)
        assert now.cleared == len(cleared)


@quick
@given(st.data())
def test_undo_is_an_exact_inverse(variant, data):
    start = any_game(data, variant)
    deck = (*chain(*zip(*start.position.piles, strict=True)), *start.position.talon)
    for game in playout(data, start, legal_moves):
        assert Game.begin(VARIANTS[variant], deck, game.line) == game
        for move in legal_moves(game.position):
            assert game.play(move).undo() == game


@quick
@given(st.data())
def test_every_order_of_safe_moves_ends_at_the_solvers_count(variant, data):
    start = any_game(data, variant)
    *_, end = playout(data, start, safe_moves)
    best = solve(start.position).end
    assert (end.position.cleared, end.position.won) == (best.cleared, best.won)


@settings(quick, max_examples=4)
@given(st.data())
def test_a_move_is_accepted_exactly_when_it_is_listed(variant, data):
    for game in playout(data, any_game(data, variant), legal_moves):
        showing = game.position.showing
        candidates = {SWEEP} | {move_of("pair", a, b) for a in showing for b in showing}
        candidates |= {move_of(kind, card) for kind in ("single", "park") for card in showing}
        accepted = {move for move in candidates if is_accepted(game, move)}
        assert accepted == set(legal_moves(game.position))


def is_accepted(game, move):
    try:
        game.play(move)
    except IllegalMove:
        return False
    return True
