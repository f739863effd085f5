"""Moves that wait at the front door are made together, behind the guards of every other route."""

import asyncio
import json
import logging
from http.cookies import SimpleCookie
from types import SimpleNamespace

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

from accounts.api import throttling
from accounts.community import selectors as community
from accounts.community.models import Site
from accounts.models import Player
from config.hosting import refused_moves, wsgi_bridge
from config.hosting.front_door import FrontDoor
from config.hosting.move_batches import Guards
from config.http.log_lines import request_id
from config.http.metrics import REQUESTS
from core import prepared_sql
from core.routes import Lane
from games.models import Action, GameSession
from games.services import playing, session_rows
from tests.browser.server import close_connections
from tests.callers import Caller, ban
from tests.streams import run

pytestmark = pytest.mark.django_db(transaction=True)
MOVES_ROUTE = "/api/v1/sessions/<uuid:id>/moves/"


@pytest.fixture
def door(daily, settings):
    settings.METRICS_TOKEN, settings.RATE_LIMITS = "secret", True
    door = FrontDoor(wsgi_bridge.Handler())
    door.lanes[Lane.MOVES].patience = 120
    yield door
    close_connections(door)
    for lane in door.lanes.values():
        lane.threads.shutdown()


async def post(door, caller, path, body, headers=None):
    cookies = "; ".join(f"{name}={c.value}" for name, c in caller.client.cookies.items())
    usual = {"host": "127.0.0.1", "cookie": cookies, "content-type": "application/json"}
    usual |= {"x-csrftoken": caller.csrf["X-CSRFToken"], "x-request-id": "request-1"}
    scope = {"type": "http", "http_version": "1.1", "scheme": "http", "query_string": b""}
    scope |= {"method": "POST", "path": path, "client": ("192.0.2.1", 1)}
    scope["headers"] = [(k.encode(), v.encode()) for k, v in (usual | (headers or {})).items()]
    sent = []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    await door(scope, receive, send)
    return SimpleNamespace(
        status=sent[0]["status"],
        headers=sorted((name.decode(), value.decode()) for name, value in sent[0]["headers"]),
        body=json.loads(sent[1]["body"]),
    )


def move(door, caller, *moves, version=0, game=None, headers=None):
    body = json.dumps({"version": version, "moves": moves}).encode()
    return post(
        door, caller, f"/api/v1/sessions/{game or caller.session['id']}/moves/", body, headers
    )


def together(door, *requests):
    """They all arrive while the lane is busy."""

    async def arrive():
        crew, loop, opened = door.lanes[Lane.MOVES], asyncio.get_running_loop(), asyncio.Event()
        crew.submit(lambda: asyncio.run_coroutine_threadsafe(opened.wait(), loop).result(120))
        replies = asyncio.gather(*requests)
        await asyncio.sleep(0)
        opened.set()
        return await replies

    return run(arrive())


def players(count, guests=0):
    callers = [Caller(f"player{n}") for n in range(count)] + [Caller() for _ in range(guests)]
    for caller in callers:
        caller.start()
    return callers


def close_the_site(caller, monkeypatch):
    Site.objects.update_or_create(pk=1, defaults={"members_only": True})
    Player.objects.update(membership=Player.Membership.REMOVED)
    community.remember(None)


def use_up_the_allowance(caller, monkeypatch):
    monkeypatch.setattr(throttling, "PER_PLAYER", 0)


def take_the_database_away(caller, monkeypatch):
    def refuse(*query):
        raise OperationalError("Away")

    monkeypatch.setattr(prepared_sql, "fetch_all", refuse)


def change_the_password(caller, monkeypatch):
    Player.objects.update(password="another")


# Each is a status, a code, and the headers, body or circumstances that bring it about.
REFUSALS = {
    "unknown host": (400, "bad_request", {"host": "elsewhere.example"}),
    "wrong CSRF token": (403, "csrf_failed", {"x-csrftoken": "a" * 32}),
    "no cookies": (403, "csrf_failed", {"cookie": ""}),
    "foreign origin": (403, "csrf_failed", {"origin": "https://elsewhere.example"}),
    "API token": (403, "read_only_token", {"authorization": "Bearer anything"}),
    "not JSON": (415, "unsupported_media_type", {"content-type": "text/plain"}),
    "too large": (413, "too_large", b" " * 300_000),
    "malformed": (400, "parse_error", b"{"),
    "too deep": (400, "parse_error", b'{"a": ' + b"[" * 20 + b"]" * 20 + b"}"),
    "no fields": (400, "invalid", b"{}"),
    "no member": (403, "members_only", close_the_site),
    "too many": (429, "throttled", use_up_the_allowance),
    "database away": (503, "unavailable", take_the_database_away),
}
# Refusals of a move that another route has no cause for.
REFUSALS_OF_A_MOVE = {
    "banned": (404, "not_found", lambda caller, _: ban(caller.player)),
    "password changed": (404, "not_found", change_the_password),
    "stale": (409, "stale_version", b'{"version": 7, "moves": ["hint"]}'),
    "illegal": (422, "illegal_move", b'{"version": 0, "moves": ["undo"]}'),
}


def through_django(door, monkeypatch):
    """Has the front door pass a move to Django's own handler, as it does any other request."""

    async def by_the_handler(environ, crew):
        return await asyncio.wrap_future(crew.submit(wsgi_bridge.answer, door.django, environ))

    monkeypatch.setattr(door, "_answer_move", by_the_handler)


def lasting(headers):
    """Without what differs from one request to the next, or is only for a move."""
    names = ("Retry-After", "Set-Cookie")
    return [
        (name, "" if name in names else value)
        for name, value in headers
        if not value.startswith(refused_moves.COOKIE) and name not in ("Content-Length", "Vary")
    ]


@pytest.mark.parametrize("case", REFUSALS | REFUSALS_OF_A_MOVE)
def test_a_move_is_refused_as_any_other_request_is(door, alice, monkeypatch, case):
    status, code, cause = (REFUSALS | REFUSALS_OF_A_MOVE)[case]
    moves = f"/api/v1/sessions/{alice.start()['id']}/moves/"
    # A lapsed login is deleted by the first request that it comes with.
    second_login = Caller("alice")
    if callable(cause):
        cause(alice, monkeypatch)

    def refusal(caller, path, usual):
        body = cause if isinstance(cause, bytes) else usual
        reply = run(post(door, caller, path, body, cause if isinstance(cause, dict) else None))
        assert (reply.status, reply.body["code"]) == (status, code)
        return reply.body, lasting(reply.headers)

    in_a_batch = refusal(alice, moves, b'{"version": 0, "moves": ["hint"]}')
    through_django(door, monkeypatch)
    assert in_a_batch == refusal(second_login, moves, b'{"version": 0, "moves": ["hint"]}')
    if case in REFUSALS:
        refusal(alice, "/api/v1/sessions/", b'{"variant": "tens"}')
    assert not Action.objects.exists()


def test_a_move_gets_the_same_reply_log_line_and_count_either_way(door, alice, monkeypatch, caplog):
    alice.start()
    counted = REQUESTS.labels(MOVES_ROUTE, 200)
    before = sum(bucket.get() for bucket in counted._buckets)
    with caplog.at_level(logging.INFO, "tens.requests"):
        in_a_batch = run(move(door, alice, "hint"))
        through_django(door, monkeypatch)
        assert in_a_batch == run(move(door, alice, "hint"))
    assert in_a_batch.body["version"] == 1
    assert [record.facts["route"] for record in caplog.records] == [MOVES_ROUTE] * 2
    assert sum(bucket.get() for bucket in counted._buckets) == before + 2


def test_waiting_moves_share_their_queries_and_keep_their_own_ids(door, monkeypatch):
    callers, reads, writes = players(4, guests=2), [], []
    fetch_all, write = prepared_sql.fetch_all, session_rows.write
    monkeypatch.setattr(prepared_sql, "fetch_all", lambda *q: reads.append(q[0]) or fetch_all(*q))
    monkeypatch.setattr(
        session_rows, "write", lambda c, **o: writes.append(len(c)) or write(c, **o)
    )
    ids = [f"request-{n}" for n in range(6)]
    replies = together(
        door,
        *(
            move(door, caller, "pair 7H 3S", headers={"x-request-id": name})
            for caller, name in zip(callers, ids, strict=True)
        ),
    )
    assert [reply.body["id"] for reply in replies] == [caller.session["id"] for caller in callers]
    assert [dict(reply.headers)["X-Request-ID"] for reply in replies] == ids
    assert request_id.get() not in ids
    # The logins, the guests and the games.
    assert (sum(sql.split()[0] == "SELECT" for sql in reads), writes) == (3, [6])
    assert Action.objects.count() == GameSession.objects.filter(cleared=2).count() == 6


def test_each_move_in_a_batch_has_its_own_outcome(door):
    plain, finisher, wrong, twice, thief, forger = players(6)
    replies = together(
        door,
        move(door, thief, "resign", game=plain.session["id"]),
        move(door, plain, "pair 7H 3S"),
        move(door, finisher, "resign"),
        move(door, wrong, "undo"),
        move(door, forger, "hint", headers={"x-csrftoken": ""}),
        move(door, twice, "hint"),
        move(door, twice, "hint"),
        move(door, twice, "pair 7H 3S"),
        move(door, twice, "hint", version=1),
    )
    assert [reply.status for reply in replies] == [404, 200, 200, 422, 403, 200, 200, 409, 200]
    assert [caller.reread()["version"] for caller in (plain, finisher, wrong, twice)] == [
        1,
        1,
        0,
        2,
    ]
    assert finisher.standings() == [(1, "player1")]


def test_a_move_that_breaks_the_write_fails_alone(door, monkeypatch):
    callers, apply_moves = players(3), playing.apply_moves

    def corrupt_one(session, *moves):
        log = apply_moves(session, *moves)
        if session.player_id == callers[1].player.pk:
            session.undos = -1
        return log

    monkeypatch.setattr(playing, "apply_moves", corrupt_one)
    replies = together(door, *(move(door, caller, "hint") for caller in callers))
    assert [reply.status for reply in replies] == [200, 500, 200]
    assert [caller.reread()["version"] for caller in callers] == [1, 0, 1]


def test_a_login_that_breaks_the_read_fails_alone(door):
    good, odd = players(2)
    cookie = f'csrftoken={odd.csrf["X-CSRFToken"]}; sessionid="12345678\\000"'
    replies = together(
        door, move(door, odd, "hint", headers={"cookie": cookie}), move(door, good, "hint")
    )
    assert [reply.status == 200 for reply in replies] == [False, True]


def test_a_locked_game_holds_up_no_other_and_is_given_its_wait_back(door, clock):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite locks no single row")
    locked, free, later = players(3)

    async def play(blocker):
        held = asyncio.create_task(move(door, locked, "hint"))
        others = [await move(door, caller, "hint") for caller in (free, later)]
        assert [reply.status for reply in others] == [200, 200]
        assert not held.done()
        clock.advance(seconds=3)
        blocker.rollback()
        return await held

    with psycopg.connect(**connection.get_connection_params()) as blocker:
        lock = "SELECT FROM games_gamesession WHERE id = %s FOR UPDATE"
        blocker.execute(lock, [locked.session["id"]])
        assert run(play(blocker)).body["given_back_ms"] == 2750
    assert locked.reread()["elapsed_ms"] == 250


@pytest.mark.parametrize(
    ("again", "pause", "score_ms"), [("resign", 2, 1000), ("resign", 9, 8000), ("hint", 2, 8000)]
)
def test_a_refused_move_keeps_its_wait_when_it_is_sent_again(
    door, alice, clock, monkeypatch, again, pause, score_ms
):
    alice.start()
    clock.advance(seconds=1)

    def give_up(ids):
        clock.advance(seconds=5)
        raise OperationalError("Away")

    with monkeypatch.context() as outage:
        outage.setattr(session_rows, "read", give_up)
        refused = run(move(door, alice, "resign"))
    assert refused.status == 503
    for name, value in refused.headers:
        alice.client.cookies.update(SimpleCookie(value if name == "Set-Cookie" else ""))
    clock.advance(seconds=pause)
    assert run(move(door, alice, again)).body["elapsed_ms"] == score_ms


def test_a_middleware_that_moves_cannot_pass_through_stops_the_start(settings):
    settings.MIDDLEWARE_NOT_FOR_MOVES = []
    with pytest.raises(ImproperlyConfigured, match="WhiteNoiseMiddleware"):
        Guards()
