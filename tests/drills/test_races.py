"""Races on real servers, with their streams."""

import json
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from tests.boards import solution
from tests.browser import driver
from tests.drills.players import Player, begin_race
from tests.sites import DIRECT, Site
from tests.stores import Redis, wait_for


@pytest.fixture(params=["embedded", "postgresql"])
def site(request, tmp_path):
    with ExitStack() as exits:
        stores = {}
        if request.param == "postgresql":
            redis_url = exits.enter_context(Redis()).url
            stores = {
                "DATABASE_URL": request.getfixturevalue("database_url"),
                "REDIS_URL": redis_url,
            }
        site = exits.enter_context(Site(tmp_path, **stores).with_a_head_start())
        yield site
        assert "Traceback" not in site.log


def test_three_browsers_go_from_a_link_through_a_podium_to_a_rematch(site):
    with driver.chromium() as browser:
        people = [
            driver.Person(browser.new_context(base_url=site.url, **device), touch=touch)
            for device, touch in [(driver.DESKTOP, False)] * 2 + [(driver.PHONE, True)]
        ]
        ann, ben, guest = people
        ann.sign_up("ann").visit("/races/").press(ann.link("Race a friend"))
        link = ann.page.locator(".link").filter(has_text="/races/").inner_text()
        ben.sign_up("ben").visit(link).sees("2 racers are here")
        guest.visit(link)
        ann.sees("3 racers are here")
        expect(guest.page.locator("#seats .me")).to_contain_text("you")
        ann.page.get_by_label("Rated").check()
        ben.sees("Rated")
        polls = []
        ann.page.on("request", lambda request: request.url.endswith(link[-37:]) and polls.append(1))
        guest.press("Start")

        for person in people:
            expect(person.page.locator("#rivals li")).to_have_count(2)
        seats = "Racer.objects.order_by('pk')[1:]"
        decks = json.loads(
            site.python(f"import json; print(json.dumps([s.session.deck for s in {seats}]))")
        )
        moves, guests_moves = (solution(tuple(deck)) for deck in decks)
        ben.play(*moves[:4])
        cleared = ben.page.locator('[data-text="cleared"]').inner_text()
        expect(ann.page.locator("#rivals li", has_text="ben").locator("b")).to_have_text(cleared)
        assert polls == []
        # A move at a time, since a script alone would be held for its speed.
        for move in guests_moves:
            guest.play(move)
            time.sleep(0.25)
        guest.sees("You won the race")
        ben.play(*moves[4:])
        ann.resign()

        ben.sees("You came 2nd of 3")
        ben.sees("Your provisional rating is 1605 (+105)")
        expect(ann.page.locator("#places .medal")).to_have_text(["1", "2", "3"])
        details = ann.new_tab().visit(ann.link("Details").get_attribute("href"))
        expect(details.page.locator(".podium li")).to_have_count(2)
        details.sees("Who led when")

        ben.press("Rematch")
        guest.press("Join the rematch")
        ann.visit(link).press("Join the rematch")
        ann.sees("3 racers are here")
        ann.sees("1 win")
        ann.press("Start")
        assert ben.page.url == guest.page.url == ann.page.url != link
        for person in people:
            expect(person.page.locator("#rivals b")).to_have_text(["0", "0"])
        assert ann.board() != ben.board() != guest.board()
        assert [error for person in people for error in person.errors] == []


@contextmanager
def watching(url, race):
    """The events so far. It reconnects, as a browser does."""
    events, enough = [], threading.Event()

    def read():
        address = f"{url}/api/v1/races/{race['id']}/events/"
        while not enough.wait(0.1):
            try:
                with httpx.stream("GET", address, timeout=20, **DIRECT) as stream:
                    for line in stream.iter_lines():
                        if enough.is_set():
                            return
                        if line.startswith("data: "):
                            events.append(json.loads(line.removeprefix("data: ")))
            except httpx.TransportError:
                continue

    threading.Thread(target=read, daemon=True).start()
    try:
        wait_for(lambda: events, "the first event")
        yield events
    finally:
        enough.set()


def shows_true_progress(events, players):
    truth = [player.session["cleared"] for player in players]
    return wait_for(lambda: [r["cleared"] for r in events[-1]["racers"]] == truth, "the stream")


def test_a_server_killed_in_mid_heat_loses_nobody(stack):
    stack.start("web", "web2")
    host, *guests = (Player(stack.url(), f"Guest {number}") for number in range(5))
    for player in (host, *guests):
        player.http.get("/")
    room = host.post("races/", {"variant": "tens", "hosted": True})
    route = f"races/{room['id']}/"
    with watching(stack.url(), room) as events, watching(stack.url("web2"), room) as elsewhere:
        for guest in guests:
            guest.post(f"{route}join/", {"name": guest.name})
        host.post(f"{route}start/", {})
        for guest in guests:
            guest.session = wait_for(lambda guest=guest: guest.get(route)["session"], "the cards")
        with ThreadPoolExecutor(len(guests)) as pool:
            games = [pool.submit(guest.finish, 8 + 4 * n) for n, guest in enumerate(guests)]
            wait_for(lambda: all(len(guest.ledger) > 2 for guest in guests), "some moves")
            stack.kill("web")
            stack.start("web")
            for game in games:
                game.result()
        assert shows_true_progress(events, guests[::-1])
        assert shows_true_progress(elsewhere, guests[::-1])

    assert all("no reply" in guest.outages for guest in guests)
    following = host.post(f"{route}rematch/", {})["racers"]
    assert [(racer["player"], racer["state"]) for racer in following] == [
        (guest.name, "ready") for guest in guests[::-1]
    ]


def test_a_server_killed_in_mid_race_loses_nothing(stack):
    stack.start("web", "web2")
    players = [Player(stack.url(), f"racer{number}").sign_up() for number in range(3)]
    race = begin_race(*players)
    with watching(stack.url(), race) as events, watching(stack.url("web2"), race) as elsewhere:
        with ThreadPoolExecutor(3) as pool:
            games = [pool.submit(player.finish, 52) for player in players]
            wait_for(lambda: all(len(player.ledger) > 4 for player in players), "some moves")
            stack.kill("web")
            stack.start("web")
            for game in games:
                game.result()
        assert shows_true_progress(events, players)
        assert shows_true_progress(elsewhere, players)

    assert all("no reply" in player.outages for player in players)
    for player in players:
        query = "SELECT move FROM games_action WHERE session_id = %s ORDER BY number"
        assert [move for (move,) in stack.sql(query, player.session["id"])] == player.ledger
    scores = [player.session["score_ms"] for player in players]
    racers = players[0].get(f"races/{race['id']}/")["racers"]
    assert [racer["place"] for racer in racers] == [1 + sorted(scores).index(s) for s in scores]
    assert stack.sql("SELECT count(*) FROM leaderboards_ratingchange") == [(3,)]


def test_one_race_across_two_web_servers_and_a_worker(stack):
    stack.start("web", "web2", "worker", "beat")
    near, far = (Player(stack.url(server), server).sign_up() for server in ("web", "web2"))
    race = begin_race(near, far)
    # A rated race gives each seat its own disguise.
    assert near.session["board"] != far.session["board"]
    with watching(stack.url(), race) as here, watching(stack.url("web2"), race) as there:
        for _ in range(5):
            near.move()
            far.move()
        assert shows_true_progress(here, [near, far])
        assert shows_true_progress(there, [near, far])
    # With nobody looking from here on, only the worker can settle the race.
    near.finish(3)
    far.finish(52)
    wait_for(lambda: stack.sql("SELECT 1 FROM races_race WHERE settled_at IS NOT NULL"), "the job")
    seen = [player.get(f"races/{race['id']}/")["racers"] for player in (near, far)]
    for racers in seen:
        assert {racer["player"]: racer["place"] for racer in racers} == {"web": 2, "web2": 1}
    assert stack.sql("SELECT count(*) FROM leaderboards_ratingchange") == [(2,)]
    rematches = {player.post(f"races/{race['id']}/rematch/", {})["id"] for player in (near, far)}
    assert len(rematches) == 1


def test_streams_go_on_while_redis_is_stopped_or_frozen(stack):
    stack.start("web")
    players = [Player(stack.url(), f"racer{number}").sign_up() for number in range(2)]
    redis = stack.redis
    faults = [
        redis.stop,
        redis.start,
        lambda: redis.process.send_signal(signal.SIGSTOP),
        lambda: redis.process.send_signal(signal.SIGCONT),
    ]
    with watching(stack.url(), begin_race(*players)) as events:
        for fault in faults:
            fault()
            for _ in range(4):
                players[0].move()
            assert shows_true_progress(events, players)
    assert not players[0].outages


def test_time_alone_moves_a_stream_on_and_streams_are_limited(site):
    host, friend = (Player(site.url, name).sign_up() for name in ("host", "friend"))
    race = host.post("races/", {"variant": "tens"})
    request = f"GET /api/v1/races/{race['id']}/events/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    request += f"Cookie: sessionid={host.http.cookies['sessionid']}\r\n\r\n"
    with watching(site.url, race) as events, ExitStack() as exits:
        statuses = []
        # These are never read again, and must hold nobody up.
        while len(statuses) < 200 and b"429" not in statuses:
            link = exits.enter_context(socket.create_connection(("127.0.0.1", site.port), 20))
            link.sendall(request.encode())
            statuses.append(link.recv(12, socket.MSG_WAITALL)[-3:])
        assert statuses[:6] == [b"200"] * 6
        assert statuses[-1] == b"429"

        friend.post(f"races/{race['id']}/join/", {})
        friend.post(f"races/{race['id']}/start/", {})
        wait_for(lambda: events[-1]["status"] == "running", "the start")
        assert "counting" in [event["status"] for event in events]
        assert not any("session" in event for event in events)
        assert site.stop() == 0


def test_closing_the_site_and_removing_a_member_end_their_streams(site):
    member, leaver = (Player(site.url, name).sign_up() for name in ("member", "leaver"))
    route = f"/api/v1/races/{member.post('races/', {'variant': 'tens'})['id']}/events/"
    removal = "from accounts.community.services.members import remove\n"
    removal += "remove(Player.objects.get(username='member'), Player.objects.latest('pk'), 'Left')"
    for reader, shut_out in (
        (Player(site.url, "visitor"), lambda: site.run("site", "--access", "members")),
        (leaver, lambda: site.python(removal)),
    ):
        with reader.http.stream("GET", route) as stream:
            assert stream.status_code == 200
            shut_out()
            # A stream that was left alone would repeat itself 30 times.
            assert len([line for line in stream.iter_lines() if line.startswith("data:")]) < 8
        wait_for(
            lambda reader=reader: reader.http.get("/api/v1/ladder/").is_client_error, "the door"
        )
