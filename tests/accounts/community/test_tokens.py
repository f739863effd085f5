import re
from math import inf

import pytest
from django.test import Client

from accounts.api import throttling
from accounts.community.models import Token
from games.models import GameSession
from games.races.api.hub import HUB
from games.races.models import Race
from tests.callers import NEW_PASSWORD, PASSWORD, ban, error_of
from tests.organising import tens
from tests.racing import Room
from tests.routes import PARAMETER, routes
from tests.stores import wait_for


def program(owner, name="Wall"):
    response = owner.post("me/tokens/", {"name": name})
    assert response.status_code == 201
    return Client(HTTP_AUTHORIZATION=f"Bearer {response.json()['token']}")


def test_a_token_reads_what_its_owner_may_and_is_stored_hashed(alice, bob):
    ours, theirs = (each.post("leagues/", {"name": "Ours"}).json()["id"] for each in (alice, bob))
    tens("site", "--access", "members")
    wall = program(alice)
    assert wall.get(f"/api/v1/leagues/{ours}/").status_code == 200
    assert wall.get(f"/api/v1/leagues/{theirs}/").status_code == 404
    assert wall.get("/leaderboard/").status_code == 302
    assert error_of(wall.get("/api/v1/me/export/")) == (403, "read_only_token")
    secret = wall.defaults["HTTP_AUTHORIZATION"].split()[1]
    assert secret not in str(Token.objects.values()) + alice.get("me/tokens/").text
    assert alice.get("me/tokens/").json()["results"][0]["used_on"] == "2027-01-01"


@pytest.mark.storeless
def test_every_write_with_a_token_is_refused_even_beside_the_owners_cookies(alice):
    game, headers = alice.start()["id"], alice.csrf
    headers["Authorization"] = program(alice).defaults["HTTP_AUTHORIZATION"]
    values = {"day": "2027-01-01", "variant": "tens", "period": "week", "id": game}
    for route in (route for route in routes() if route.startswith("api/v1/")):
        known = values | ({"id": 1} if "int:id" in route else {})
        path = "/" + PARAMETER.sub(lambda m, known=known: str(known.get(m[2], "x")), route)
        for method in ("POST", "PUT", "PATCH", "DELETE"):
            response = alice.client.generic(method, path, headers=headers)
            assert error_of(response) == (403, "read_only_token"), path


def test_looking_at_a_race_with_a_token_takes_no_cards(alice, bob, clock):
    room = Room.open(clock, alice, bob)
    room.do(bob, "start")
    clock.advance(seconds=5)
    assert program(alice).get(f"/api/v1/races/{room.id}/").json()["session"] is None
    assert not GameSession.objects.exists()


@pytest.mark.parametrize("end", ["revoke", "ban", "log out everywhere", "new password", "command"])
def test_a_token_stops_working(alice, bob, end, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "another long password")
    wall, route = program(alice), f"me/tokens/{Token.objects.get().pk}/"
    bob.delete(route)
    assert wall.get("/api/v1/ladder/").status_code == 200
    {
        "revoke": lambda: alice.delete(route),
        "ban": lambda: ban(alice.player),
        "log out everywhere": lambda: alice.submit("/accounts/logout/everywhere/"),
        "new password": lambda: alice.submit(
            "/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD
        ),
        "command": lambda: tens("changepassword", "alice"),
    }[end]()
    assert error_of(wall.get("/api/v1/ladder/")) == (401, "bad_token")


def test_a_busy_token_is_limited_and_its_owner_plays_on(alice, monkeypatch):
    monkeypatch.setattr(throttling, "PER_TOKEN", 2)
    wall = program(alice)
    assert [wall.get("/api/v1/ladder/").status_code for _ in range(3)] == [200, 200, 429]
    assert alice.start()["status"] == "playing"


def test_the_page_shows_a_token_once_and_a_guest_gets_none(alice, guest):
    alice.submit("/accounts/tokens/", name="Wall")
    token = re.search(r"tens_[0-9a-f]{48}", alice.page("/accounts/tokens/"))[0]
    assert token not in alice.page("/accounts/tokens/")
    assert Client().get("/api/v1/me/tokens/", headers={"Authorization": f"bearer  {token}"}).json()
    assert error_of(alice.post("me/tokens/", {"name": "Wall"})) == (409, "refused")
    assert error_of(guest.post("me/tokens/", {"name": "Wall"})) == (403, "account_needed")


@pytest.mark.django_db(transaction=True)
def test_revoking_a_token_ends_its_stream_and_no_other(alice, clock):
    route = f"/api/v1/races/{Room.open(clock, alice).id}/events/"
    streams = [each.get(route) for each in (program(alice), program(alice, "Bot"), alice.client)]
    watchers = sorted(HUB._watching([Race.objects.get().pk]), key=lambda each: each.token_id or inf)
    alice.delete(f"me/tokens/{Token.objects.get(name='Wall').pk}/")
    wait_for(lambda: watchers[0].is_over, "the end of the stream")
    assert [watcher.is_over for watcher in watchers] == [True, False, False]
    for stream in streams:
        stream.close()
    wait_for(lambda: not HUB._is_running, "the hub's rest")
