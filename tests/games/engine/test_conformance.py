import pytest

from games.engine.game import Game
from games.engine.moves import parse_move
from games.engine.solver import best_move, is_safe, solve
from games.engine.variants import VARIANTS
from tests.boards import WITH_A_TALON, cards, described
from tests.conformance import as_we_spell_it, reference_games

pytestmark = pytest.mark.storeless


@pytest.mark.parametrize("variant", WITH_A_TALON)
def test_every_position_and_legal_move_list_is_reproduced(variant):
    references = [game for game in reference_games() if game["variant"] == variant]
    assert references
    for reference in references:
        game = Game.begin(VARIANTS[variant], cards(reference["deck"]))
        for step in reference["steps"]:
            if move := step.pop("move"):
                game = game.play(parse_move(move))
            assert described(game.position) == as_we_spell_it(step)


def test_best_play_is_safe_and_ends_at_the_solvers_count():
    references = [game for game in reference_games() if game["play"] == "best"]
    assert references
    for reference in references:
        line = [parse_move(step["move"]) for step in reference["steps"][1:]]
        game = Game.begin(VARIANTS[reference["variant"]], cards(reference["deck"]), line)
        # Once nothing safe is left, a reference game parks what it can.
        for position, move in zip(game.positions, line, strict=False):
            assert is_safe(position, move) or best_move(position) is None
        assert solve(game.positions[0]).end.cleared == reference["steps"][-1]["cleared"]
