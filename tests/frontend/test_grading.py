"""The browser grades a practice deal exactly as the server does."""

import json
import random
import subprocess
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import pytest

from frontend.guide import GUIDES
from games.engine import puzzle_grades
from games.engine.cards import PACK
from games.engine.difficulty import BAND_EDGES, scarcity
from games.engine.position import deal
from games.engine.solver import can_be_won
from games.engine.variants import VARIANTS
from games.grades import BY_LEVEL, grade, scale, trap_scale
from tests import programs

pytestmark = pytest.mark.storeless
WINNABLE_DEALS = 15


@pytest.mark.parametrize("variant", [VARIANTS[id_] for id_ in BAND_EDGES], ids=lambda v: v.id)
def test_the_browser_grades_and_deals_as_the_server_grades(variant):
    programs.require("node")
    chance, winnable, lost = random.Random(23), [], []
    while len(winnable) < WINNABLE_DEALS or not lost:
        deck = tuple(chance.sample(PACK, len(PACK)))
        (lost if scarcity(variant, deck) is None else winnable).append(deck)
    decks = winnable + lost[:3]
    facts = {"variant": GUIDES[variant.id].table_row, "scale": scale(variant), "decks": decks}
    command = [programs.find("node"), Path(__file__).with_name("grade_deals.js")]
    found = json.loads(subprocess.check_output(command, input=json.dumps(facts), text=True))

    # To the last bit, so that they also agree on a deal at the very edge of a level.
    assert found["graded"] == [[scarcity(variant, deck), grade(variant, deck)] for deck in decks]
    assert [grade(variant, tuple(deck)) for deck in found["dealt"]] == ["easy", "medium", "hard"]


def test_with_the_same_dice_it_grades_a_face_up_deal_as_the_server_does(monkeypatch):
    def use_dice(throws):
        monkeypatch.setattr(
            puzzle_grades, "_DiceOf", lambda _: SimpleNamespace(random=cycle(throws).__next__)
        )

    programs.require("node")
    variant, chance = VARIANTS["tens-open"], random.Random(23)
    shuffles = [tuple(chance.sample(PACK, len(PACK))) for _ in range(20)]
    decks = [deck for deck in shuffles if can_be_won(deal(variant, deck))]
    throws = [chance.random() for _ in range(997)]
    facts = {"variant": GUIDES[variant.id].table_row, "scale": trap_scale(variant)}
    command = [programs.find("node"), Path(__file__).with_name("weigh_traps.js")]
    sent = json.dumps(facts | {"decks": decks, "throws": throws})
    found = json.loads(subprocess.check_output(command, input=sent, text=True))

    use_dice(throws)
    weights = [puzzle_grades.trap_weight(deal(variant, deck)) for deck in decks]
    assert found["weights"] == weights
    assert len(set(weights)) > 5
    use_dice([0.5])
    levels = [puzzle_grades.level(deal(variant, tuple(deck))) for deck in found["dealt"]]
    assert [BY_LEVEL[level - 1] for level in levels] == ["easy", "medium", "hard"]
