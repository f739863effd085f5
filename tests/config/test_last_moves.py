"""A move that came in time counts, whatever asks about its game while it is still queued."""

import asyncio
import threading
from http.cookies import SimpleCookie

import pytest
from django.db import OperationalError, connection

from core.routes import Lane
from games import moves_in_hand
from games.days import LONGEST_QUEUE
from games.models import GameSession
from games.services import session_rows
from tests.config.test_moves_together import door, move  # noqa: F401
from tests.sprinting import next_move, rows
from tests.streams import run

pytestmark = pytest.mark.django_db(transaction=True)

ASKERS = {
    "the game": lambda caller, game: caller.get(f"sessions/{game}/"),
    "the sprint": lambda caller, game: caller.get("me/sprint/thirteens/"),
    "the board": lambda caller, game: caller.get("sprints/thirteens/leaderboard/"),
    "another start": lambda caller, game: caller.post(
        "sessions/", {"variant": "tens", "sprint": True}
    ),
    "a late move": lambda caller, game: caller.send("resign"),
}


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(moves_in_hand, "_folder", lambda: tmp_path / "told")


@pytest.fixture
def last_move(alice, clock):
    """With a tenth of a second left."""
    alice.start("thirteens", sprint=True)
    clock.advance(seconds=179.9)
    return next_move(alice.session["id"])


def as_another_process(monkeypatch, work):
    with monkeypatch.context() as other:
        other.setattr(moves_in_hand, "_held", {})
        other.setattr(moves_in_hand, "_this_process", lambda: "another")
        return work()


@pytest.mark.parametrize("is_elsewhere", [False, True])
@pytest.mark.parametrize("asker", ASKERS)
def test_a_queued_last_move_is_not_lost(
    door,  # noqa: F811
    alice,
    clock,
    last_move,
    monkeypatch,
    asker,
    is_elsewhere,
):
    game, opened = alice.session["id"], threading.Event()

    def ask():
        return ASKERS[asker](alice, game)

    async def play():
        # So that only this test says what the processes hear.
        door.pulse = asyncio.create_task(asyncio.Event().wait())
        door.lanes[Lane.MOVES].submit(opened.wait, 120)
        reply = asyncio.create_task(move(door, alice, last_move))
        await asyncio.sleep(0)
        clock.advance(milliseconds=150)
        moves_in_hand.tell(clock.now)
        try:
            as_another_process(monkeypatch, ask) if is_elsewhere else ask()
        finally:
            opened.set()
            connection.close()
        return await reply

    reply = run(play())
    assert (reply.status, reply.body["version"]) == (200, 1)
    assert rows(alice, variant="thirteens") == [(1, "alice", reply.body["cleared"])]
    assert GameSession.objects.get(pk=game).timed_out


def test_a_refused_last_move_is_waited_for(door, alice, clock, last_move, monkeypatch):  # noqa: F811
    def give_up(ids):
        clock.advance(seconds=3)
        raise OperationalError("Away")

    with monkeypatch.context() as outage:
        outage.setattr(session_rows, "read", give_up)
        refused = run(move(door, alice, last_move))
    for name, value in refused.headers:
        alice.client.cookies.update(SimpleCookie(value if name == "Set-Cookie" else ""))
    assert (refused.status, alice.reread()["status"]) == (503, "playing")
    assert run(move(door, alice, last_move)).body["version"] == 1


@pytest.mark.parametrize("is_alive", [True, False])
def test_an_end_waits_for_word_from_each_process_but_not_for_ever(
    alice, clock, last_move, monkeypatch, is_alive
):
    def tell():
        as_another_process(monkeypatch, lambda: moves_in_hand.tell(clock.now))

    tell()
    clock.advance(milliseconds=150)
    assert alice.reread()["status"] == "playing"
    assert "Time is up" in alice.send(last_move).json()["detail"]
    tell() if is_alive else clock.advance(seconds=LONGEST_QUEUE.total_seconds())
    assert alice.reread()["score_ms"] == 180_000
