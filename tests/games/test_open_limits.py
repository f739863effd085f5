"""Open Tens against a deck that is built to be slow, and a server that is."""

import uuid

import pytest

from games import search_limit
from games.engine import plans
from games.engine.moves import parse_move
from games.models import GameSession
from tests.boards import OPEN
from tests.callers import error_of
from tests.games.test_open_tens import puzzle  # noqa: F401
from tests.games.test_waits import queued

# Found by swapping cards for as long as that lengthened the search. It takes 8,052 steps.
TANGLED = [
    *["AD", "6D", "8C", "7H", "7S", "7D", "JS", "KC", "TC", "6H", "TH", "9C", "6C"],
    *["9S", "2C", "3C", "4C", "3H", "AC", "JH", "5H", "9D", "JD", "TS", "KD", "AH"],
    *["3S", "4H", "KS", "KH", "4D", "6S", "QH", "3D", "QD", "5D", "5S", "9H", "8H"],
    *["QS", "2S", "8S", "AS", "4S", "5C", "2D", "2H", "QC", "8D", "TD", "7C", "JC"],
]


@pytest.fixture
def low_limit(monkeypatch):
    monkeypatch.setattr(search_limit, "MOST_STEPS", 500)
    plans.search.cache_clear()


def test_a_tangled_deck_gets_no_hint_or_review_and_can_be_played_on(alice, low_limit):
    game = alice.start(OPEN.id, deck=TANGLED)
    assert error_of(alice.send("hint")) == (422, "too_tangled")
    assert (alice.reread()["hints"], alice.reread()["version"]) == (0, 0)
    alice.play("pair AD 9C", "resign")
    assert error_of(alice.get(f"results/{game['id']}/review/")) == (422, "too_tangled")
    page = alice.client.get(f"/results/{game['id']}/review/")
    assert (page.status_code, "too long to solve" in page.text) == (422, True)


def test_an_upload_is_counted_with_no_search(alice, low_limit):
    upload = {"id": str(uuid.uuid4()), "variant": OPEN.id, "deck": TANGLED}
    reply = alice.post("practice/", upload | {"moves": ["hint", "resign"], "times_ms": [1, 2]})
    assert (reply.status_code, reply.json()["hints"]) == (201, 1)
    assert plans.search.cache_info().misses == 0


def test_one_requests_searches_share_the_limit_and_a_daily_has_none(alice, monkeypatch):
    deck = alice.start(OPEN.id)["dealt"]
    start = GameSession.objects.get().game.position
    monkeypatch.setattr(search_limit, "MOST_STEPS", plans.search(start).steps)
    line = alice.solution()
    alice.play(*line[:3], "undo 3", *line[:6], "resign")
    plans.search.cache_clear()
    assert alice.get(f"results/{alice.session['id']}/review/").status_code == 200

    alice.start(OPEN.id, deck=deck)
    alice.play(*line[:3], "undo 3", *line[:6], "resign")
    plans.search.cache_clear()
    assert alice.get(f"results/{alice.session['id']}/review/").status_code == 422


@pytest.mark.parametrize("held", ["hint", "undo 2"])
@pytest.mark.parametrize("plays_meanwhile", [False, True])
def test_a_slow_server_gives_no_free_time_to_think(alice, clock, held, plays_meanwhile):
    alice.start(OPEN.id)
    line = alice.solution()
    clock.advance(seconds=20)
    alice.play(*line[:2])
    queued(alice, clock, 30_000, held)
    rest = line[len(alice.session["line"]) :]
    if plays_meanwhile:
        alice.play(rest.pop(0))
    for move in rest[:-1]:
        clock.advance(seconds=1)
        alice.play(move)
    clock.advance(seconds=1)
    game = alice.play(rest[-1])
    assert (game["elapsed_ms"], game["given_back_ms"]) == (50_000 + 1000 * len(rest), 0)


@pytest.mark.parametrize("ping_ms", [0, 400])
def test_a_wait_that_holds_up_the_last_move_is_given_back(alice, clock, ping_ms):
    alice.start(OPEN.id)
    *early, held, last = alice.solution()
    clock.advance(seconds=33)
    alice.send(*early)
    queued(alice, clock, 30_000, held)
    clock.advance(milliseconds=ping_ms)
    assert 33_000 < alice.play(last)["score_ms"] <= 34_000


@pytest.mark.parametrize("text", ["UNDO  3", " undo\t03 ", "undo ٣", "undo ３", "undo\u00a03"])
def test_a_count_may_be_typed_in_any_way(text):
    assert str(parse_move(text)) == "undo 3"
