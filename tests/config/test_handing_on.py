"""A search never runs on the threads that moves and starts wait for."""

import json
import threading

import pytest

from config.hosting import wsgi_bridge
from config.hosting.front_door import FrontDoor
from games.engine import plans
from games.models import GameSession
from tests.boards import DECK, OPEN
from tests.browser.server import close_connections
from tests.config.test_moves_together import move, post
from tests.streams import run

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def door(daily):
    door = FrontDoor(wsgi_bridge.Handler())
    for lane in door.lanes.values():
        lane.patience = 120
    yield door
    close_connections(door)
    for lane in door.lanes.values():
        lane.threads.shutdown()


@pytest.fixture
def searchers(monkeypatch):
    """The lanes in which a search has run."""
    lanes, search = set(), plans.search

    def watched(position):
        lanes.add(threading.current_thread().name.partition("_")[0])
        return search(position)

    monkeypatch.setattr(plans, "search", watched)
    return lanes


def test_an_exact_hint_is_found_in_the_slow_lane_and_counted_once(door, alice, searchers):
    alice.start(OPEN.id, deck=DECK)
    reply = run(move(door, alice, "pair 5H 5C", "hint"))
    assert (reply.status, reply.body["version"], reply.body["hints"]) == (200, 2, 1)
    assert reply.body["hint"]
    assert searchers == {"slow"}


def test_other_moves_search_for_nothing(door, alice, searchers):
    alice.start(OPEN.id, deck=DECK)
    reply = run(move(door, alice, "pair 5H 5C", "pair 7H 3S", "undo 2", "resign"))
    assert (reply.status, reply.body["status"]) == (200, "ended")
    assert not searchers


def test_a_start_that_finds_no_daily_publishes_it_in_the_slow_lane(door, guest, searchers):
    wish = json.dumps({"variant": OPEN.id, "daily": True}).encode()
    reply = run(post(door, guest, "/api/v1/sessions/", wish))
    assert (reply.status, len(reply.body["piles"])) == (201, 13)
    assert searchers == {"slow"}
    assert GameSession.objects.count() == 1
