from functools import partial

import pytest

from games.models import GameSession
from games.races.models import Race, Racer
from leaderboards.ratings.models import RatingChange
from tests.callers import Caller, at_once
from tests.hosting import Hall
from tests.racing import Room

pytestmark = pytest.mark.django_db(transaction=True)


def test_four_rematches_at_once_make_one_room_ten_times_running(daily, clock, settings):
    settings.RATE_LIMITS = False
    racers = [Caller(f"racer{number}") for number in range(4)]
    first = room = Room.open(clock, *racers)
    for _ in range(10):
        room.begin(*racers)
        for racer in racers:
            racer.play("resign")
        replies = at_once(*(partial(room.do, racer, "rematch") for racer in racers))
        assert len({reply["id"] for reply in replies}) == 1
        room = Room(clock, replies[0])
    assert Race.objects.count() == 11
    assert racers[0].client.get(f"/races/{first.id}/").url == f"/races/{room.id}/"


def test_joining_or_leaving_as_start_is_pressed_is_in_or_out(alice, bob, cleo, clock):
    room = Room.open(clock, alice, bob)
    start, join, leave = at_once(
        partial(room.ask, alice, "start"),
        partial(room.ask, cleo, "join"),
        partial(room.ask, bob, "leave"),
    )
    assert (join.status_code, leave.status_code) == (200, 200)
    assert list(room.column("state")) == ["alice", "cleo"]
    # A countdown stops if bob leaves it before cleo has come.
    outcomes = [(200, "counting"), (200, "waiting"), (409, "waiting")]
    assert (start.status_code, room.seen_by()["status"]) in outcomes


def test_leaving_as_the_cards_are_taken_leaves_no_game_running(alice, bob, clock):
    room = Room.open(clock, alice, bob)
    room.do(alice, "start")
    clock.advance(seconds=5)
    at_once(partial(room.ask, bob, "start"), partial(room.ask, Caller("bob"), "leave"))
    games = list(GameSession.objects.values_list("status", flat=True))
    assert (games, room.column("state").get("bob")) in [([], None), (["ended"], "ended")]


def test_two_tabs_that_take_the_cards_at_once_get_one_game(alice, bob, clock):
    room = Room.open(clock, alice, bob)
    room.do(alice, "start")
    clock.advance(seconds=5)
    tabs = at_once(partial(room.do, alice, "start"), partial(room.seen_by, Caller("alice")))
    assert tabs[0]["session"]["id"] == tabs[1]["session"]["id"]
    assert GameSession.objects.count() == 1


def test_the_last_seat_goes_to_one_of_those_who_ask(alice, clock):
    room = Room.open(clock, alice, *(Caller() for _ in range(8)))
    replies = at_once(*(partial(room.ask, Caller(), "join") for _ in range(3)))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409]


def test_four_who_ask_for_a_quick_race_at_once_meet(daily):
    wish = {"variant": "tens", "quick": True}
    replies = at_once(*(partial(Caller().post, "races/", wish) for _ in range(4)))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 201]
    assert (Race.objects.count(), Racer.objects.count()) == (1, 4)


def test_a_race_that_several_settle_at_once_is_rated_once(alice, bob, clock):
    room = Room.running(clock, alice, bob, rated=True).finish(alice, bob)
    at_once(*(partial(room.seen_by, Caller()) for _ in range(4)))
    assert RatingChange.objects.count() == 2
    assert alice.player.rating.races == 1


def test_eighteen_rooms_asked_for_at_once_stop_at_the_limit(alice):
    wish = {"variant": "thirteens"}
    replies = at_once(*(partial(Caller("alice").post, "races/", wish) for _ in range(18)))
    assert sorted(reply.status_code for reply in replies) == [201] * 10 + [409] * 8
    assert Race.objects.count() == 10


def test_in_a_hosted_room_one_gets_a_nickname_and_two_taps_get_one_game_or_heat(daily, clock):
    hall, twins = Hall.open(clock), [Caller(), Caller()]
    joins = at_once(*(partial(hall.ask, twin, "join", name="Ann") for twin in twins))
    assert sorted(join.status_code for join in joins) == [200, 409]
    ann = twins[joins[1].status_code == 200]
    hall.heat()
    deals = at_once(partial(hall.do, ann, "start"), partial(hall.seen_by, ann))
    assert {deal["session"]["id"] for deal in deals} == {str(GameSession.objects.get().pk)}
    hall.do(hall.host, "end")
    late, *_ = at_once(partial(hall.guests, "Late"), *[partial(hall.do, hall.host, "rematch")] * 2)
    assert Race.objects.count() == 2
    hall.heat(ann, *late)
