"""The browser's engine against the reference games and against the Python one."""

import json
import random
import re

import pytest
from django.templatetags.static import static
from hypothesis import given, settings
from hypothesis import strategies as st

from frontend.deal_links import LETTERS, deal_code
from frontend.guide import GUIDES
from games.engine.cards import PACK
from games.engine.game import Game
from games.engine.rules import legal_moves
from games.engine.seeds import deck_from_seed
from games.engine.solver import safe_moves, solve
from games.engine.variants import VARIANTS
from tests.boards import DECK, WITH_A_TALON, described, first_seed
from tests.conformance import as_we_spell_it, reference_games

pytestmark = pytest.mark.storeless
REPLAY = """async ({ modules, table, games }) => {
    const [rules, solver, game] = await Promise.all(modules.map((url) => import(url)));
    return JSON.stringify(games.map(({ variant, deck, moves }) => [0, ...moves].map((_, done) => {
        const progress = { ...game.UNPLAYED, line: moves.slice(0, done) };
        const { position, status } = game.viewOf(table[variant], deck.split(" "), progress);
        return {
            board: position.board.map((card) => card ?? "--").join(" "),
            reserve: position.reserve.join(" "),
            talon: position.talon.length,
            cleared: position.cleared,
            legal: rules.legalMoves(position).sort(),
            status,
            hint: solver.hintFor(position),
            best: solver.solve(position).cleared,
        };
    })));
}"""


def in_the_browser(person, games):
    modules = [
        static(f"tens/js/{name}.js") for name in ("engine/rules", "engine/solver", "play/game")
    ]
    table = {id_: guide.table_row for id_, guide in GUIDES.items()}
    arguments = {"modules": modules, "table": table, "games": games}
    return json.loads(person.visit("/offline/").page.evaluate(REPLAY, arguments))


def test_it_reproduces_the_reference_games(person):
    references = reference_games()
    games = [
        {"variant": g["variant"], "deck": g["deck"], "moves": [s["move"] for s in g["steps"][1:]]}
        for g in references
    ]
    for reference, steps in zip(references, in_the_browser(person, games), strict=True):
        for wanted, found in zip(reference["steps"], steps, strict=True):
            del wanted["move"]
            assert as_we_spell_it(wanted).items() <= found.items()


def test_the_two_engines_agree_on_random_playouts(person):
    chance = random.Random(10)
    games, wanted = [], []
    for variant in map(VARIANTS.get, WITH_A_TALON):
        winnable = deck_from_seed(first_seed(variant.id, winnable=True))
        for number in range(40):
            deck = winnable if number < 6 else tuple(chance.sample(PACK, len(PACK)))
            game, steps = Game.begin(variant, deck), []
            while True:
                facts = {"hint": str(game.hint()), "best": solve(game.position).end.cleared}
                steps.append(described(game.position) | facts)
                moves = list((legal_moves if number % 2 else safe_moves)(game.position))
                if not moves:
                    break
                game = game.play(chance.choice(moves))
            games.append(
                {"variant": variant.id, "deck": " ".join(deck), "moves": [*map(str, game.line)]}
            )
            wanted.append(steps)
    assert in_the_browser(person, games) == wanted


def test_deal_links_keep_their_meaning(person):
    """Links live in chats and bookmarks, so this code must spell this deck for ever."""
    code = "SadhAxwyQLjGXHJmDWpbuzIYcFfVktZivsKegBUloPMTnOrNqREC"
    read = "async ([url, code]) => (await import(url)).deckFromCode(code)"
    page = person.visit("/offline/").page
    assert deal_code(DECK) == code
    assert page.evaluate(read, [static("tens/js/engine/deals.js"), f"{code})."]) == list(DECK)


def test_any_text_in_a_deal_link_is_a_whole_deck_or_nothing(person):
    page, url = person.visit("/offline/").page, static("tens/js/engine/deals.js")
    codes = st.permutations(PACK).map(deal_code)
    damaged = st.tuples(codes, st.integers(0, 52), st.text(max_size=2), st.integers(0, 2)).map(
        lambda cut: cut[0][: cut[1]] + cut[2] + cut[0][cut[1] + cut[3] :]
    )

    @settings(max_examples=150, derandomize=True, deadline=None, database=None)
    @given(st.text() | codes | damaged)
    def check(code):
        deck = page.evaluate("async ([u, c]) => (await import(u)).deckFromCode(c)", [url, code])
        letters = re.sub("[^A-Za-z]", "", code)
        assert (deck and deal_code(deck)) == (letters if sorted(letters) == [*LETTERS] else None)

    check()
