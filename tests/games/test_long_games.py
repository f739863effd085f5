"""A game of thousands of actions, and a player with many games, cost others little."""

import gc
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.http import costly_pages
from core import streaming
from games.models import GameSession
from games.selectors import export
from games.selectors.summaries import summary
from games.selectors.timelines import Step, Timeline, timeline
from tests.callers import TODAYS_TENS, error_of


@pytest.fixture
def dawdler(alice, clock):
    alice.start()
    for _ in range(5):
        clock.advance(minutes=1)
        alice.send(*["pair 7H 3S", "undo", "park KD", "undo"] * 50)
    clock.advance(minutes=1)
    alice.play(*alice.solution())
    return alice


def test_a_log_is_read_once_for_its_review_result_and_ghost(dawdler):
    result = f"results/{dawdler.session['id']}/"
    routes = [f"{result}review/", result, f"{TODAYS_TENS}ghosts/"]
    first = [dawdler.get(route).json() for route in routes]
    with CaptureQueriesContext(connection) as queries:
        assert [dawdler.get(route).json() for route in routes] == first
        dawdler.page(f"/{result}review/")
    # Django has no text for PostgreSQL's prepared statements, none of which reads a log.
    assert [query for query in queries if "games_action" in (query["sql"] or "")] == []


def test_a_finish_does_not_wait_for_another_game_to_be_replayed(alice):
    alice.start()
    session, begun, let_go = GameSession.objects.get(), Event(), Event()

    def endless_log():
        begun.set()
        let_go.wait(30)
        yield from ()

    assert session.deck
    with ThreadPoolExecutor(1) as slow_lane:
        replay = slow_lane.submit(Timeline(session, endless_log()).steps)
        assert begun.wait(30)
        alice.play(*alice.solution())
        was_still_replaying = not replay.done()
        let_go.set()
    assert was_still_replaying
    assert GameSession.objects.get().status == "won"


def test_a_replay_keeps_no_positions_for_the_collector(dawdler):
    gc.collect()
    reply = dawdler.get(f"results/{dawdler.session['id']}/replay/")
    assert len(reply.json()["actions"]) == 1034
    assert sum(type(each) is Step for each in gc.get_objects()) < 100


def test_a_long_games_ghost_is_short_and_ends_on_its_score(dawdler):
    [ghost] = dawdler.get(f"{TODAYS_TENS}ghosts/").json()["results"]
    assert len(ghost["pace"]) <= 53
    assert ghost["pace"][-1] == {"at_ms": dawdler.session["score_ms"], "cleared": 52}


def test_a_stored_summary_says_what_the_log_does(alice, clock):
    alice.start()
    for move in ("pair 7H 3S", "park KD", "undo", "hint", "resign"):
        clock.advance(seconds=2)
        alice.play(move)
    session = GameSession.objects.get()
    summary(session)
    stored, log = summary(session), timeline(session)
    assert stored.pace() == log.pace()
    assert stored.line_times() == log.line_times()
    assert [p.position.board for p in stored.early_parks()] == [log.early_parks()[0].position.board]


def test_a_large_export_is_streamed_and_whole(dawdler, monkeypatch):
    monkeypatch.setattr(streaming, "CHUNK_BYTES", 500)
    monkeypatch.setattr(export, "ACTIONS_AT_ONCE", 20)
    ids = [dawdler.session["id"]] + [dawdler.start(daily=False)["id"] for _ in range(5)]
    chunks = list(dawdler.get("me/export/").streaming_content)
    games = json.loads(b"".join(chunks))["games"]
    assert len(chunks) > 3
    assert sorted(game["id"] for game in games) == sorted(ids)
    assert max(len(game["actions"]) for game in games) == 1034


@pytest.mark.parametrize(
    "path",
    [
        *("/results/{}/review/", "/results/{}/replay/", "/results/{}/preview.png", "/statistics/"),
        *("/api/v1/results/{}/replay/", "/api/v1/me/export/", "/players/alice/"),
    ],
)
def test_costly_pages_are_limited_and_play_goes_on(alice, bob, monkeypatch, path):
    monkeypatch.setattr(costly_pages, "PER_PLAYER", 2)
    alice.start()
    path = path.format(alice.play("resign")["id"])
    *allowed, refused = (alice.client.get(path) for _ in range(3))
    assert [reply.status_code for reply in allowed] == [200, 200]
    assert refused.status_code == 429
    assert refused["Retry-After"] == "60"
    assert error_of(alice.get("me/export/")) == (429, "throttled")
    assert bob.get("me/export/").status_code == 200
    assert alice.start("nines")["status"] == "playing"
