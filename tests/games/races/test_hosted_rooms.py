"""Hosted rooms: getting in, and the heats."""

import json
from hashlib import sha256
from unittest.mock import Mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import GameSession
from games.races import code_limit, listening, models
from games.races.models import HostedRoom, Race
from games.races.selectors import hosted
from games.races.services import members
from games.races.tasks import tend_races
from leaderboards.ratings.models import RatingChange
from tests.callers import Caller, error_of
from tests.hosting import Hall
from tests.organising import tens
from tests.pages import text_of


@pytest.fixture
def hall(daily, clock):
    return Hall.open(clock)


def test_the_host_has_no_seat_and_only_they_start(hall):
    assert (hall.screen()["count"], hall.screen()["you"]) == (0, None)
    assert error_of(hall.ask(hall.host, "start")) == (409, "too_few_racers")
    [ann] = hall.guests("Ann")
    for action in ("start", "rematch", "end", "close", "settings"):
        assert error_of(hall.ask(ann, action)) == (403, "not_the_host")
        assert error_of(hall.ask(Caller(), action)) == (403, "not_the_host")
    assert hall.do(hall.host, "start")["status"] == "counting"
    hall.clock.advance(seconds=2)
    assert hall.do(hall.host, "start")["starts_in_ms"] == 3000
    assert hall.do(ann, "start")["session"] is None
    assert hall.do(hall.host, "end")["status"] == "waiting"


def test_two_taps_open_one_and_its_screen_is_the_hosts(guest, alice):
    assert "/rooms/new/tens/" in guest.page("/races/")
    screen = guest.submit("/rooms/new/tens/").url
    code = HostedRoom.objects.get().code
    shown = text_of(guest.page(screen))
    assert f"testserver/go and enter {code[:4]} {code[4:]}" in shown
    assert "only on this computer" not in shown
    assert "--host 0.0.0.0" in guest.client.get(screen, headers={"Host": "127.0.0.1"}).text
    assert alice.client.get(screen).url == screen.removesuffix("screen/")
    assert screen in guest.page("/races/")


@pytest.mark.parametrize("typed", ["k0c1 w5x8", "KOCI-WSXB", " К0С1W5Х8 ", "K٠C١W٥X٨", "ｋ0c1w5x8"])
def test_a_code_opens_however_it_is_typed(hall, guest, typed):
    HostedRoom.objects.update(code="K0C1W5X8")
    assert guest.client.get("/go/", {"code": typed}).url == hall.url
    assert guest.client.get(f"/go/{typed}").url == hall.url


def tries(code, address):
    return Caller().client.get(f"/go/{code}", REMOTE_ADDR=address).status_code


def test_a_block_of_addresses_is_one_guesser(hall, monkeypatch):
    monkeypatch.setattr(code_limit, "WRONG_CODES_A_MINUTE", 3)
    assert [tries(n, f"2001:db8:1:{n}::{n}") for n in range(4)] == [404, 404, 404, 429]
    assert tries(hall.code, "2001:db8:1:9::9") == 429
    assert tries(hall.code, "2001:db8:2::1") == 302
    assert [tries(n, "::ffff:192.0.2.1") for n in range(4)] == [404, 404, 404, 429]
    assert (tries(hall.code, "192.0.2.1"), tries(hall.code, "::ffff:192.0.2.2")) == (429, 302)


def test_wrong_codes_do_not_shut_a_class_out_of_its_own_room(hall, monkeypatch):
    monkeypatch.setattr(code_limit, "WRONG_CODES_A_MINUTE", 3)
    hosts_own, elsewhere = "127.0.0.1", "192.0.2.1"
    for address in (hosts_own, elsewhere):
        assert [tries(n, address) for n in range(4)] == [404, 404, 404, 429]
    assert (tries(hall.code.lower(), hosts_own), tries(hall.code, elsewhere)) == (302, 429)
    assert Caller().client.get(hall.url, REMOTE_ADDR=elsewhere).status_code == 200
    assert tries(hall.code, elsewhere) == 302


def test_codes_are_kept_from_strangers_and_expire(hall, guest, clock):
    right = f"/go/{hall.code}"
    assert hall.do(guest, "join")["you"]
    assert hall.seen_by(Caller())["code"] is None

    clock.advance(hours=2)
    assert "has closed" in Caller().client.get(right).text
    assert error_of(hall.ask(Caller(), "join")) == (409, "too_late")
    clock.advance(days=1, seconds=1)
    tend_races()
    assert not HostedRoom.objects.exists()
    assert not Race.objects.exists()
    assert guest.client.get(hall.url).status_code == 404


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *((name, 409) for name in ("zoë  b", "ZОË B", "Zoe\u0308B", "Alice")),
        *(
            (name, 400)
            for name in ("=1+1", "<b>x</b>", "Admin", "Calm Deer", "a\u200bbc", "x" * 25)
        ),
    ],
)
def test_a_nickname_follows_the_rules_for_names(hall, alice, guest, name, status):
    hall.guests("Zoë B")
    assert error_of(hall.ask(guest, "join", name=name))[0] == status
    assert hall.do(guest, "join", name=" さくら ")["you"] == "さくら"
    assert hall.do(guest, "join", name="Another")["you"] == "さくら"
    assert hall.do(alice, "join", name="Another")["you"] == "alice"


def test_the_host_locks_renames_and_allows_only_made_up_names(hall, alice, guest):
    ann, _ = hall.guests("Ann", "Ben")
    hall.do(alice, "join")
    assert error_of(hall.ask(hall.host, "rename", player="ann", name="BEN")) == (409, "name_taken")
    hall.do(hall.host, "rename", player="ann", name="Annie")
    hall.do(hall.host, "settings", made_up_names=True, locked=True)
    assert not {"Annie", "Ben", "alice"} & hall.column("seat", hall.host).keys()
    assert error_of(hall.ask(guest, "join")) == (409, "room_locked")
    assert hall.do(ann, "join")["you"]
    hall.do(hall.host, "settings", made_up_names=False)
    assert list(hall.column("seat", hall.host)) == ["Annie", "Ben", "alice"]


def test_someone_who_is_removed_stays_out_until_let_in_under_another_name(hall):
    rude, ben = hall.guests("Rude", "Ben")
    hall.run(rude, ben).heat(rude, ben)
    assert hall.do(hall.host, "remove", player="rude")["room"]["removed"] == ["Rude"]
    assert rude.reread()["status"] == "ended"
    assert (hall.seen_by(rude)["removed"], hall.seen_by(ben)["room"]["removed"]) == (True, [])
    assert error_of(hall.ask(rude, "join", name="Nice")) == (403, "removed_from_room")
    assert error_of(hall.ask(Caller(), "join", name="Rude")) == (409, "name_taken")
    assert "Rude" not in ben.page(f"{hall.url}results/")

    hall.do(hall.host, "admit", player="Rude", name="Nice")
    hall.finish(ben).heat(rude)
    assert hall.column("points", rude) == {"Nice": 100, "Ben": 150}


def test_a_full_room_refuses_and_a_phone_gets_ten_rows_of_it(hall, guest, monkeypatch):
    monkeypatch.setattr(members, "MOST_IN_A_HOSTED_ROOM", 25)
    crowd = hall.guests(*(f"Player {n:02}" for n in range(25)))
    assert error_of(hall.ask(guest, "join")) == (409, "race_full")
    hall.heat(*crowd)
    seen = hall.seen_by(crowd[15])
    assert [row["position"] for row in seen["racers"]] == [1, 2, 3, 4, 5, 14, 15, 16, 17, 18]
    assert (seen["count"], seen["you"], seen["racers"][7]["player"]) == (25, *["Player 15"] * 2)
    assert len(hall.seen_by(hall.host)["racers"]) == 25
    assert len(hall.seen_by(guest)["racers"]) == 10


def test_heats_add_up_and_a_latecomer_is_in_the_next(hall, alice, bob):
    hall.do(alice, "join")
    hall.do(bob, "join")
    hall.heat(alice, bob)
    assert alice.session["board"] != bob.session["board"]
    [late] = hall.guests("Late")
    assert error_of(hall.ask(late, "start")) == (409, "too_late")
    seen = hall.seen_by(alice)
    assert (seen["count"], seen["room"]["in_heat"]) == (3, 2)
    assert error_of(hall.ask(hall.host, "rematch")) == (409, "race_not_over")
    hall.finish(alice)
    assert hall.column("place")["alice"] is None
    hall.clock.advance(seconds=2)
    assert hall.column("place") == {"alice": 1, "bob": None, "Late": None}
    first = hall.finish(bob).settle().seen_by(late)
    assert (first["room"]["in_heat"], first["room"]["placed"]) == (2, 2)
    assert first["commitment"] == sha256(f"{hall.id}:tens:{first['seed']}".encode()).hexdigest()

    hall.heat(late, bob, alice, variant="elevens").finish(late, bob, alice).settle()
    # Equal points are parted by the number of wins.
    assert hall.table() == [(1, "alice", 133), (2, "bob", 116), (3, "Late", 100)]
    assert (hall.screen()["number"], hall.screen()["variant"]) == (2, "elevens")
    assert not RatingChange.objects.exists()
    assert error_of(hall.ask(hall.host, "rated", rated=True))[0] == 409


def test_someone_who_leaves_and_joins_again_is_in_the_heat_that_waits(hall):
    ann, ben = hall.guests("Ann", "Ben")
    hall.run(ann, ben).do(hall.host, "rematch")
    hall.do(ben, "leave")
    hall.do(ben, "join")
    assert hall.run(ben, ann).column("points") == {"Ann": 150, "Ben": 150}


def test_a_heat_of_open_tens(daily, clock):
    hall = Hall.open(clock, variant="tens-open")
    ann, ben = hall.guests("Ann", "Ben")
    hall.heat(ann, ben).finish(ben, ann, apart=20)
    assert hall.table() == [(1, "Ben", 100), (2, "Ann", 50)]


def test_a_room_has_ten_heats_at_most(hall):
    [ann] = hall.guests("Ann")
    for _ in range(models.MOST_HEATS):
        hall.heat(ann).do(hall.host, "end")
    assert not hall.screen()["room"]["has_next_heat"]
    assert error_of(hall.ask(hall.host, "rematch")) == (409, "too_many_races")


def test_a_clock_starts_only_when_its_cards_are_handed_over(hall, clock):
    ann, ben = hall.guests("Ann", "Ben")
    hall.heat(ann)
    clock.advance(seconds=4)
    dealt = hall.seen_by(ben)
    assert (dealt["session"]["elapsed_ms"], dealt["racers"][1]["state"]) == (0, "playing")
    assert hall.do(ben, "start")["session"]["id"] == dealt["session"]["id"]


def test_a_heat_ends_at_its_limit_or_when_the_host_says(hall, clock):
    ann, ben, _ = hall.guests("Ann", "Ben", "Asleep")
    hall.heat(ann, ben)
    ann.play(*ann.solution()[:4])
    clock.advance(seconds=189)
    assert hall.column("place") == {"Ann": 1, "Ben": 2, "Asleep": None}
    hall.heat(ann, ben)
    ben.play(*ben.solution()[:4])
    assert hall.do(hall.host, "end")["status"] == "finished"
    assert error_of(ann.send(ann.solution()[0])) == (422, "illegal_move")
    assert hall.column("points") == {"Ann": 100, "Ben": 100, "Asleep": 0}


def test_a_heat_ends_without_phones_that_were_put_down(hall, clock):
    ann, *down = hall.guests("Ann", "One", "Two", "Three")
    hall.heat(ann, *down).finish(ann)
    for _ in range(32):
        listening.note(clock.now)
        # Their pages are still open.
        assert hall.seen_by(down[0])["status"] == "running"
        clock.advance(seconds=2)
    tend_races()
    assert hall.screen()["status"] == "finished"


def test_a_host_plays_on_their_phone_and_the_screen_takes_no_cards(alice, clock):
    hall, phone = Hall.open(clock, alice), Caller("alice")
    hall.guests(*(f"Player {n}" for n in range(11)))
    hall.do(phone, "join")
    hall.do(alice, "join")
    hall.heat()
    assert (hall.screen()["count"], len(hall.screen()["racers"])) == (12, 12)
    assert not GameSession.objects.exists()
    seen = hall.seen_by(phone)
    assert (bool(seen["session"]), len(seen["racers"])) == (True, 10)


def test_on_a_members_site_only_members_join(alice, guest, clock):
    hall = Hall.open(clock, alice)
    tens("site", "--access", "members")
    assert error_of(hall.ask(guest, "join")) == (403, "members_only")
    assert guest.client.get(f"/go/{hall.code}").url.startswith("/accounts/login/")
    assert hall.do(alice, "join")["you"] == "alice"


def test_nothing_shows_a_card_or_the_seed_too_soon(hall):
    ann, ben = hall.guests("Ann", "Ben")
    hall.heat(ann).finish(ann, apart=9)
    pages = [ann.page(f"{hall.url}{part}") for part in ("", "results/", "results.csv")]
    told = [*pages, json.dumps(hall.screen()), json.dumps(hall.seen_by(ann))]
    told.append(ann.get("me/export/").getvalue().decode())
    assert [text for text in told if hall.stored.seed in text] == []
    assert hall.screen()["session"] is None
    assert ben.client.get(f"/results/{ann.session['id']}/replay/").status_code == 404


def test_one_table_serves_everyone_and_a_deal_reads_no_other_seat(hall, monkeypatch):
    crowd = hall.guests(*(f"Player {n}" for n in range(6)))
    hall.heat(*crowd[:5])
    monkeypatch.setattr(hosted, "RoomTable", worked_out := Mock(wraps=hosted.RoomTable))
    for _ in range(2):
        crowd[0].play("hint")
        for caller in [*crowd[:5], hall.host]:
            hall.seen_by(caller)
    assert worked_out.call_count == 2
    with CaptureQueriesContext(connection) as queries:
        hall.do(crowd[5], "start")
    assert worked_out.call_count == 2
    assert len(queries) <= 20


def test_the_routes_of_a_hosted_room_refuse_any_other(alice):
    race = alice.post("races/", {"variant": "tens"}).json()
    assert (race["count"], race["code"], race["room"]) == (1, None, None)
    assert error_of(alice.post(f"races/{race['id']}/end/")) == (409, "not_a_hosted_room")
    for clash in ({"rated": True}, {"quick": True}, {"live": False}):
        wish = {"variant": "tens", "hosted": True} | clash
        assert error_of(alice.post("races/", wish)) == (400, "invalid")
