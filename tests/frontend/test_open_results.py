"""What a result of Open Tens says, and who may try it again."""

import json
import re

import pytest

from tests.boards import OPEN
from tests.callers import Caller


def start_of(page):
    return json.loads(re.search(r'<script id="start"[^>]*>(.*?)</script>', page)[1])


@pytest.mark.parametrize(
    ("help_taken", "words"),
    [
        ([], "Solved first try"),
        (["hint"], "Solved with 1 hint"),
        (["undo 2", "undo"], "Solved with 2 turns back"),
        (["hint", "hint", "undo 3"], "Solved with 1 turn back and 2 hints"),
    ],
)
def test_a_win_is_shared_by_how_cleanly_it_was_solved(alice, help_taken, words):
    game = alice.start(OPEN.id)
    moves = alice.solution()
    alice.send(*moves[:3], *help_taken)
    alice.send(*moves[len(alice.session["line"]) :])

    text = alice.get(f"results/{game['id']}/").json()["share_text"]
    assert text.splitlines()[1].startswith(f"{words} (")
    assert not re.search(r"\b[2-9ATJQK][CDHS]\b|pair|park", text)
    assert f"<h1>{words}</h1>" in alice.page(f"/results/{game['id']}/")
    assert words in alice.page("/play/")


def test_another_try_begins_anywhere_in_ones_own_finished_game(alice, bob):
    game = alice.start(OPEN.id)
    moves, page = alice.solution(), f"/results/{game['id']}/retry/"
    alice.send(*moves[:3], "undo 2")
    assert alice.client.get(page).status_code == 404
    alice.send("resign")

    for after, line in [("3", moves[:3]), ("5", moves[:1]), ("99", []), ("x", [])]:
        assert start_of(alice.page(f"{page}?after={after}")) == {
            "deck": game["dealt"],
            "line": line,
        }
    assert [caller.client.get(page).status_code for caller in (bob, Caller())] == [404, 302]


def test_a_game_with_a_talon_has_no_other_try(alice):
    game = alice.start()
    alice.send("resign")
    assert alice.client.get(f"/results/{game['id']}/retry/").status_code == 404


def test_only_its_own_pages_load_its_scripts_and_styles(guest):
    names = re.compile(r"/open[-/]|face-up|plans")
    assert names.search(guest.page(f"/play/{OPEN.id}/"))
    assert not names.search(guest.page("/"))
