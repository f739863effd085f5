"""The browser's Open Tens against the reference deals and against the Python engine."""

import json
import random

import pytest
from django.templatetags.static import static

from frontend.guide import GUIDES
from games.engine.cards import PACK
from games.engine.game import Game
from games.engine.moves import parse_move
from games.engine.rules import legal_moves
from games.engine.solver import can_be_won, safe_moves
from tests.boards import OPEN, described
from tests.conformance import reference_open_deals

pytestmark = pytest.mark.storeless
LOOK = """async ({ modules, variant, games }) => {
    const [rules, plans, solver, game] = await Promise.all(modules.map((url) => import(url)));
    return JSON.stringify(games.map(({ deck, line }) => {
        const { position, status } = game.viewOf(variant, deck, { ...game.UNPLAYED, line });
        return {
            board: position.board.map((card) => card ?? "--").join(" "),
            piles: plans.pilesOf(position),
            reserve: position.reserve.join(" "),
            talon: position.talon.length,
            cleared: position.cleared,
            legal: rules.legalMoves(position).sort(),
            status,
            winnable: plans.isWinnable(position),
            winning: solver.winningMoves(position).sort(),
            hint: solver.exactHint(variant, deck, line),
        };
    }));
}"""


def in_the_browser(person, games):
    names = ("engine/rules", "engine/plans", "engine/open-solver", "play/game")
    arguments = {
        "modules": [static(f"tens/js/{name}.js") for name in names],
        "variant": GUIDES[OPEN.id].table_row,
        "games": [{"deck": deck, "line": [*map(str, line)]} for deck, line in games],
    }
    return json.loads(person.visit("/offline/").page.evaluate(LOOK, arguments))


def spelt(moves):
    return sorted(str(parse_move(str(move))) for move in moves)


def test_it_agrees_with_the_reference_deals(person):
    deals = reference_open_deals()
    openings = in_the_browser(person, [(deal["deck"], []) for deal in deals])
    for deal, found in zip(deals, openings, strict=True):
        wanted = [deal["winnable"], spelt(deal["legal"]), spelt(deal["winning"])]
        assert [found["winnable"], found["legal"], found["winning"]] == wanted
    lines = [(deal["deck"], deal["line"]) for deal in deals if deal["winnable"]]
    assert {found["status"] for found in in_the_browser(person, lines)} == {"won"}


def test_the_two_engines_agree_on_random_playouts(person):
    chance, games = random.Random(22), []
    for number in range(13):
        game = Game.begin(OPEN, deck := chance.sample(PACK, len(PACK)))
        while number % 6 and not can_be_won(game.position):
            game = Game.begin(OPEN, deck := chance.sample(PACK, len(PACK)))
        games.append((deck, game))
        while moves := list(legal_moves(game.position)):
            careful = list(safe_moves(game.position)) if len(game.line) < 3 * number else []
            game = game.play(chance.choice(careful or moves))
            games.append((deck, game))

    hints = set()
    looks = in_the_browser(person, [(deck, game.line) for deck, game in games])
    for (_, game), found in zip(games, looks, strict=True):
        position, hint = game.position, found.pop("hint")
        assert found == described(position) | {
            "piles": [list(pile) for pile in position.piles],
            "winnable": can_be_won(position),
            "winning": spelt(safe_moves(position)),
        }
        lost = sum(not can_be_won(earlier) for earlier in game.positions)
        way_back = "resign" if lost > len(game.line) or position.won else f"undo {lost}"
        assert hint in (found["winning"] or [str(parse_move(way_back))])
        hints.add(hint.split()[0])
    assert hints == {"pair", "park", "undo", "resign"}
