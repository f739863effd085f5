"""The ASGI layer, with the real Django behind it."""

import asyncio
import json
import threading
from datetime import timedelta
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import encode_multipart
from django.urls import resolve
from PIL import Image

from accounts.community.models import Site
from config.hosting import front_door, wsgi_bridge
from config.hosting.front_door import FrontDoor
from core.routes import Lane, match_for, needs_of
from games.api import sessions
from games.races import listening
from games.races.api import races
from leaderboards.tournaments.api import start_round
from tests.browser.server import close_connections, on_every_thread
from tests.callers import Caller
from tests.racing import Room
from tests.routes import PARAMETER, routes
from tests.streams import run

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def door(daily):
    door = FrontDoor(wsgi_bridge.Handler())
    yield door
    close_connections(door)
    for lane in door.lanes.values():
        lane.threads.shutdown()


@pytest.fixture
def occupy(door):
    """Fills a lane's threads until the test ends, or the event that it returns is set."""
    release = threading.Event()

    def fill(lane):
        for _ in range(8):
            lane.threads.submit(release.wait, 120)
        return release

    yield fill
    release.set()


async def ask(door, caller, path, *chunks, headers=(), whole=True, **instead):
    cookies = "; ".join(f"{name}={c.value}" for name, c in caller.client.cookies.items())
    usual = {"host": "127.0.0.1", "cookie": cookies, "content-type": "application/json"}
    usual |= {"x-csrftoken": caller.csrf["X-CSRFToken"], **instead}
    scope = {"type": "http", "http_version": "1.1", "scheme": "http", "query_string": b""}
    scope |= {"method": "POST" if chunks else "GET", "path": path, "client": ("192.0.2.1", 1)}
    scope["headers"] = [(k.encode(), v.encode()) for k, v in [*headers, *usual.items()]]
    incoming, sent = asyncio.Queue(), []
    for chunk in chunks:
        incoming.put_nowait({"type": "http.request", "body": chunk, "more_body": True})
    if whole:
        incoming.put_nowait({"type": "http.request"})

    async def send(message):
        sent.append(message)

    await door(scope, incoming.get, send)
    body = b"".join(message["body"] for message in sent[1:])
    return sent[0]["status"], json.loads(body) if path.startswith("/api/") else body


def resign(door, caller, **options):
    path = f"/api/v1/sessions/{caller.session['id']}/moves/"
    return ask(door, caller, path, b'{"version": 0, ', b'"moves": ["resign"]}', **options)


def test_starts_and_moves_go_on_while_every_other_lane_is_full(door, occupy, alice):
    for lane in door.lanes.values():
        if lane not in (door.lanes[Lane.MOVES], door.lanes[Lane.STARTS]):
            occupy(lane)
    _, alice.session = run(ask(door, alice, "/api/v1/sessions/", b'{"variant": "tens"}'))
    assert run(resign(door, alice))[1]["status"] == "ended"


def test_only_starts_and_moves_may_use_their_lanes():
    anything = "00000000-0000-4000-8000-000000000000"
    paths = {"/" + PARAMETER.sub(anything, route) for route in routes()}
    taken = [
        (method, resolve(path).func, lane)
        for path in sorted(paths)
        for method in ("GET", "POST", "DELETE")
        if (lane := needs_of(match_for(path)).lane_for(method)) in (Lane.MOVES, Lane.STARTS)
    ]
    starts = [("POST", view, Lane.STARTS) for view in (races.start, start_round, sessions.start)]
    assert taken == [*starts, ("POST", sessions.moves, Lane.MOVES)]


def test_a_queue_of_starts_holds_no_move_up(door, occupy, alice):
    alice.start()
    occupy(door.lanes[Lane.STARTS])
    path = f"/api/v1/sessions/{alice.session['id']}/moves/"
    status, game = run(ask(door, alice, path, b'{"version": 0, "moves": ["pair 7H 3S"]}'))
    assert (status, game["cleared"]) == (200, 2)


def test_a_move_that_waits_in_its_lane_keeps_the_time_of_its_arrival(door, occupy, alice, clock):
    alice.start()
    clock.advance(minutes=5)
    release = occupy(door.lanes[Lane.MOVES])
    door.lanes[Lane.MOVES].patience = 120

    async def wait_an_hour():
        reply = asyncio.create_task(resign(door, alice))
        await asyncio.sleep(0)
        clock.advance(hours=1)
        release.set()
        return await reply

    assert run(wait_an_hour())[1]["score_ms"] == 300_000


def test_a_request_that_waits_too_long_is_refused_and_never_run(door, occupy, alice):
    alice.start()
    door.lanes[Lane.MOVES].patience = 0.01
    release = occupy(door.lanes[Lane.MOVES])
    status, error = run(resign(door, alice))
    release.set()
    on_every_thread(door.lanes[Lane.MOVES], lambda: None)
    assert (status, error["code"]) == (503, "unavailable")
    assert alice.reread()["version"] == 0


def test_a_body_that_stalls_is_refused_at_its_deadline(door, alice, monkeypatch):
    monkeypatch.setattr(front_door, "BODY_SECONDS", 0.01)
    alice.start()
    status, error = run(resign(door, alice, whole=False))
    assert (status, error["code"]) == (408, "too_slow")
    assert alice.reread()["version"] == 0


@pytest.mark.parametrize("stated", [True, False])
def test_a_body_over_the_limit_is_refused_without_waiting_for_the_rest(door, alice, stated):
    size = {"headers": [("content-length", "999999999")]} if stated else {}
    body = [b" "] if stated else [b" " * 100_000] * 3
    status, error = run(ask(door, alice, "/api/v1/sessions/", *body, whole=False, **size))
    assert (status, error["code"]) == (413, "too_large")


def test_strangers_who_stall_cannot_keep_an_organiser_from_uploading(door, guest, alice):
    picture = BytesIO()
    Image.frombytes("RGB", (400, 400), Random(1).randbytes(480_000)).save(picture, "PNG")
    body = encode_multipart("edge", {"file": SimpleUploadedFile("logo.png", picture.getvalue())})
    form = {"content-type": "multipart/form-data; boundary=edge"}
    boss = Caller("boss", is_staff=True, is_superuser=True)
    path = "/admin/community/site/1/do/logo/"

    async def upload_among_strangers():
        stalling = [
            asyncio.create_task(ask(door, caller, path, body[:100], whole=False, **form))
            for caller in [guest, alice] * front_door.UPLOADS_AT_ONCE
        ]
        await asyncio.sleep(0)
        reply = await ask(door, boss, path, body, **form)
        for stalled in stalling:
            stalled.cancel()
        return reply

    whole = form | {"content-length": str(len(body))}
    assert run(ask(door, alice, path, body, **whole))[0] in (302, 403)
    assert not Site.objects.get().logo_digest
    assert run(upload_among_strangers())[0] == 302
    assert Site.objects.get().logo_digest


def test_a_foreign_cookie_that_is_not_ascii_leaves_the_others_whole(door, alice):
    _, export = run(ask(door, alice, "/api/v1/me/export/", headers=[("cookie", "city=Zürich")]))
    assert export["player"]["name"] == "alice"


def test_headers_with_an_underscore_are_dropped():
    headers = [(b"x-forwarded-for", b"192.0.2.1"), (b"x_forwarded_for", b"192.0.2.2")]
    scope = {"method": "GET", "path": "/", "query_string": b"", "http_version": "1.1"}
    environ = wsgi_bridge.environ_of(scope | {"scheme": "http", "headers": headers})
    assert environ["HTTP_X_FORWARDED_FOR"] == "192.0.2.1"


def test_a_long_reply_is_sent_in_pieces_and_whole(door, alice, monkeypatch):
    monkeypatch.setattr("core.streaming.CHUNK_BYTES", 100)
    monkeypatch.setattr(wsgi_bridge, "PIECE_BYTES", 100)
    for _ in range(5):
        alice.start(daily=False)
    assert len(run(ask(door, alice, "/api/v1/me/export/"))[1]["games"]) == 5


def test_a_process_says_that_it_listens_only_while_a_request_could_get_through(
    door, occupy, clock, monkeypatch
):
    racer = Caller("alice")
    Room.running(clock, racer, Caller("bob"))
    monkeypatch.setattr(listening, "NOTED_EVERY", timedelta(milliseconds=10))

    async def notes_a_later_time():
        clock.advance(seconds=1)
        while listening.latest(clock.now - timedelta(days=1)).until != clock.now:
            await asyncio.sleep(0.01)

    async def scenario():
        await ask(door, racer, "/healthz")
        await asyncio.wait_for(notes_a_later_time(), 20)
        release = occupy(door.lanes[Lane.PAGES])
        await asyncio.sleep(0.1)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(notes_a_later_time(), 0.3)
        release.set()
        await asyncio.wait_for(notes_a_later_time(), 20)

    run(scenario())
