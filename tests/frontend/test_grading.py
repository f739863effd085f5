"""The browser grades a practice deal exactly as the server does."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from frontend.guide import GUIDES
from games.engine.cards import PACK
from games.engine.difficulty import BAND_EDGES, scarcity
from games.engine.variants import VARIANTS
from games.grades import grade, scale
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
