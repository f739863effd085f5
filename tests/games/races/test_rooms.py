import re
from hashlib import sha256

import pytest

from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.engine.solver import solve
from games.engine.variants import VARIANTS
from games.races import aliases
from games.races.models import Race
from games.races.selectors.races import fingerprints
from games.races.tasks import tend_races
from tests.callers import Caller, error_of
from tests.racing import Room


def test_a_room_goes_from_waiting_to_finished_with_no_job(alice, guest, clock):
    opened = alice.post("races/", {"variant": "tens"})
    assert opened.status_code == 201
    room = Room(clock, opened.json())
    assert opened.json()["url"] == f"http://testserver/races/{room.id}/"
    assert opened.json()["status"] == "waiting"

    name = room.do(guest, "join")["you"]
    assert re.fullmatch("[A-Z][a-z]+ [A-Z][a-z]+", name)
    counting = room.do(alice, "start")
    assert (counting["status"], counting["starts_in_ms"]) == ("counting", 5000)
    clock.advance(milliseconds=4999)
    assert room.do(alice, "start")["session"] is None

    clock.advance(milliseconds=1)
    alice.session, guest.session = (room.seen_by(each)["session"] for each in (alice, guest))
    assert alice.session["board"] == guest.session["board"]
    assert alice.session["kind"] == "race"
    room.finish(guest)
    assert room.seen_by()["seed"] is None
    room.finish(alice)

    over = room.seen_by()
    assert over["status"] == "finished"
    assert room.column("place") == {"alice": 2, name: 1}
    assert room.column("score_ms") == {"alice": 20_000, name: 10_000}
    assert sha256(f"{room.id}:tens:{over['seed']}".encode()).hexdigest() == counting["commitment"]
    assert list(deck_from_seed(over["seed"])) == alice.session["dealt"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_gets_a_winnable_deal(alice, clock, variant):
    seed = Room.open(clock, alice, variant=variant).stored.seed
    assert solve(deal(VARIANTS[variant], deck_from_seed(seed))).end.won


def test_joining_again_changes_nothing(alice, bob, clock):
    room = Room.open(clock, alice, bob)
    assert room.do(bob, "join") == room.do(bob, "join")
    assert list(room.column("host").items()) == [("alice", True), ("bob", False)]


def test_a_room_needs_two_racers_and_holds_ten(alice, clock):
    room = Room.open(clock, alice)
    assert error_of(room.ask(alice, "start")) == (409, "too_few_racers")
    for _ in range(9):
        room.do(Caller(), "join")
    assert error_of(room.ask(Caller(), "join")) == (409, "race_full")
    assert error_of(room.ask(Caller(), "start")) == (403, "not_in_race")
    assert len(room.column("cleared")) == 10


def test_made_up_names_are_all_different_and_never_clash_in_a_race():
    count = len(aliases.names_in("en"))
    assert len({aliases.alias_for(player_id) for player_id in range(count)}) == count
    usual = aliases.alias_for(7)
    assert aliases.alias_for(7 + count) == usual
    assert aliases.alias_for(7 + count, {usual}) != usual


def test_a_friend_in_the_countdown_races_and_a_later_one_watches(alice, bob, cleo, guest, clock):
    room = Room.open(clock, alice, bob)
    room.do(alice, "start")
    clock.advance(seconds=4)
    assert room.do(cleo, "join")["you"] == "cleo"
    clock.advance(seconds=1)
    assert room.seen_by(cleo)["session"]

    assert error_of(room.ask(guest, "join")) == (409, "too_late")
    assert room.seen_by(guest)["session"] is None
    following = room.do(guest, "rematch")
    assert following["you"]
    assert room.seen_by(alice)["next"] == following["id"]


def test_the_host_removes_someone_from_the_room_and_its_rematches(alice, bob, guest, clock):
    room = Room.open(clock, alice, bob, guest)
    name = room.seen_by(guest)["you"]
    assert error_of(room.ask(bob, "remove", player=name)) == (403, "not_the_host")
    assert error_of(room.ask(alice, "remove", player="alice")) == (409, "refused")
    assert error_of(room.ask(alice, "remove", player="nobody")) == (404, "not_found")
    for typed in (f" {name.upper().replace(' ', '  ')} ", name):
        assert len(room.do(alice, "remove", player=typed)["racers"]) == 2

    assert room.seen_by(guest)["removed"]
    assert error_of(room.ask(guest, "join")) == (403, "removed_from_room")
    room.begin(alice, bob)
    assert error_of(room.ask(alice, "remove", player="bob")) == (409, "too_late")
    assert error_of(room.ask(guest, "rematch")) == (403, "removed_from_room")
    assert room.stored.rematch is None


def test_a_room_goes_on_without_its_host(alice, bob, cleo, clock):
    room = Room.open(clock, alice, bob, cleo)
    clock.advance(seconds=20)
    assert room.column("away", bob) == {"alice": True, "bob": False, "cleo": True}
    room.begin(bob, cleo).finish(bob, cleo).settle()
    assert room.column("state") == {"alice": "absent", "bob": "won", "cleo": "won"}
    assert room.column("place") == {"alice": None, "bob": 1, "cleo": 2}
    assert error_of(room.ask(alice, "start")) == (409, "too_late")


def test_the_next_to_have_come_is_host_when_the_host_leaves(alice, bob, clock):
    room = Room.open(clock, alice, bob)
    assert room.do(alice, "leave") == room.do(alice, "leave")
    assert room.column("host") == {"bob": True}


def test_a_peek_takes_no_cards(alice, bob, clock):
    room = Room.open(clock, alice, bob)
    room.do(alice, "start")
    clock.advance(seconds=6)
    assert alice.get(f"races/{room.id}/?peek=true").json()["session"] is None


def test_rematches_keep_the_host_the_score_and_one_link(alice, bob, clock):
    first = Room.running(clock, alice, bob)
    assert error_of(first.ask(alice, "rematch")) == (409, "race_not_over")
    second = first.finish(bob, alice).rematch(bob, alice, bob)
    assert second.column("host") == {"alice": True, "bob": False}
    assert second.column("wins") == {"alice": 0, "bob": 1}
    assert second.stored.seed != first.stored.seed

    third = second.begin(alice, bob).finish(bob, alice).rematch(alice, bob)
    assert second.column("wins") == third.column("wins") == {"alice": 0, "bob": 2}
    assert first.column("wins") == {"alice": 0, "bob": 1}
    assert Caller().client.get(f"/races/{first.id}/").url == f"/races/{third.id}/"
    assert first.do(Caller(), "rematch")["id"] == third.id


def test_a_rematchs_streams_learn_of_a_win_that_is_decided_after_it_opened(
    alice, bob, clock, django_capture_on_commit_callbacks
):
    first = Room.running(clock, alice, bob, Caller("cleo")).finish(alice)
    second = first.rematch(alice)
    assert second.column("wins") == {"alice": 0}
    before = fingerprints([second.id])

    clock.advance(hours=1)
    with django_capture_on_commit_callbacks(execute=True):
        first.seen_by(alice)
    assert fingerprints([second.id]) != before
    assert second.column("wins") == {"alice": 1}


def test_a_slow_racers_link_stays_on_their_own_game(alice, bob, clock):
    room = Room.running(clock, alice, bob).finish(alice)
    following = room.rematch(alice)
    assert bob.client.get(f"/races/{room.id}/").status_code == 200
    assert alice.client.get(f"/races/{room.id}/").url == f"/races/{following.id}/"


def test_an_abandoned_room_expires_can_be_opened_again_and_is_deleted(alice, bob, clock):
    room, played = Room.open(clock, alice), Room.running(clock, alice, bob)
    clock.advance(hours=2)
    assert (room.seen_by()["status"], room.seen_by()["seed"]) == ("finished", None)
    assert error_of(room.ask(bob, "join")) == (409, "too_late")
    assert room.do(bob, "rematch")["status"] == "waiting"

    clock.advance(days=2)
    tend_races()
    assert error_of(alice.get(f"races/{room.id}/")) == (404, "not_found")
    assert [str(race.id) for race in Race.objects.all()] == [played.id]


def test_one_caller_may_open_only_so_many(alice, clock):
    def open_one(**wish):
        return alice.post("races/", {"variant": "thirteens"} | wish)

    assert {open_one().status_code for _ in range(10)} == {201}
    assert error_of(open_one()) == (409, "too_many_races")
    assert {open_one(live=False).status_code for _ in range(9)} == {201}
    assert error_of(open_one(live=False)) == (429, "throttled")


def test_a_second_tap_on_race_a_friend_leads_to_the_same_room(alice, bob, clock):
    room = Room.open(clock, alice)
    assert alice.client.get("/races/tens/new/room/").url == f"/races/{room.id}/"
    room.do(bob, "join")
    assert alice.client.get("/races/tens/new/room/").status_code == 200


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"variant": "poker"},
        {"variant": "tens", "live": "perhaps"},
        {"variant": "tens", "live": False, "quick": True},
        {"variant": "tens", "live": False, "rated": True},
    ],
)
def test_a_bad_wish_opens_nothing(alice, body):
    assert error_of(alice.post("races/", body))[0] == 400
    assert not Race.objects.exists()


def test_a_rooms_link_leads_a_racer_to_their_game_before_any_later_race(alice, bob, clock):
    first = Room.running(clock, alice, bob).finish(alice, bob)
    second = first.rematch(alice, bob).begin(alice, bob).finish(alice)
    third = second.rematch(alice)
    assert bob.client.get(f"/races/{first.id}/").url == f"/races/{second.id}/"
    assert alice.client.get(f"/races/{first.id}/").url == f"/races/{third.id}/"


def leads_to(caller, room):
    return caller.client.get(f"/races/{room.id}/", follow=True).context["opening"]["id"]


def test_a_rooms_links_lead_a_racer_who_declined_the_rematch_to_their_result(alice, bob, clock):
    first = Room.running(clock, alice, bob, rated=True).finish(alice, bob)
    second = first.rematch(bob)
    assert leads_to(alice, first) == leads_to(alice, second) == first.id
    first.rematch(alice).do(alice, "leave")
    assert leads_to(alice, second) == first.id


def test_a_visitor_watches_a_running_race_and_sees_one_whose_rematch_expired(alice, bob, clock):
    first = Room.running(clock, alice, bob).finish(alice)
    second = first.rematch(alice)
    assert leads_to(Caller(), first) == first.id
    first.finish(bob)
    assert leads_to(Caller(), first) == second.id
    clock.advance(hours=2)
    assert leads_to(Caller(), first) == leads_to(alice, first) == first.id


def test_a_quick_races_link_shows_that_race(alice, bob, clock):
    Room.open(clock, alice, quick=True)
    room = Room.open(clock, bob, quick=True).begin(alice, bob).finish(alice, bob)
    room.rematch(alice)
    assert leads_to(Caller(), room) == room.id
