"""A racer who has gone holds nobody up, and one who has not is never taken for gone."""

import pytest

from games.models import GameSession
from games.races import listening
from games.races.api.hub import Hub
from games.races.api.watchers import Update, Watcher
from games.races.selectors import races
from games.races.tasks import tend_races
from leaderboards.ratings.models import RatingChange
from tests.callers import ban
from tests.racing import Room


def wait(clock, seconds, meanwhile=lambda: None, *, is_web_up=True):
    """With the job running as it does on a server."""
    for _ in range(seconds // 10):
        for _ in range(5):
            clock.advance(seconds=2)
            if is_web_up:
                listening.note(clock.now)
        meanwhile()
        tend_races()


def is_playing(racer):
    return not GameSession.objects.get(pk=racer.session["id"]).finished


def test_racers_who_close_their_tabs_are_shown_as_gone_and_soon_ended(alice, bob, cleo, clock):
    room = Room.running(clock, alice, bob, cleo)
    bob.play(bob.solution()[0])
    room.finish(alice)
    assert not any(room.column("away").values())
    wait(clock, 20)
    assert room.column("away") == {"alice": False, "bob": True, "cleo": True}
    assert "Gone, at" in alice.page(f"/races/{room.id}/result/")
    wait(clock, 50)
    assert room.stored.settled_at
    assert room.column("place") == {"alice": 1, "bob": 2, "cleo": 3}
    assert room.column("wins")["alice"] == 1


def test_nobody_is_ended_while_another_still_plays(alice, bob, cleo, clock):
    room = Room.running(clock, alice, bob, cleo).finish(alice)
    wait(clock, 120, lambda: room.seen_by(bob))
    assert is_playing(cleo)


@pytest.mark.parametrize("sign", ["move", "poll", "stream"])
def test_any_sign_of_life_keeps_the_last_racers_game_going(alice, bob, clock, sign):
    room = Room.running(clock, alice, bob).finish(alice)

    def hold_stream():
        hub, standings = Hub(), races.find(room.id, clock.now)
        watcher = Watcher(Update.of(standings), bob.player.pk, "127.0.0.1")
        hub._watchers[watcher.race_id] = {watcher}
        hub._note_presence([watcher.race_id], clock.now)

    signs = {"move": lambda: bob.play("hint"), "poll": lambda: room.seen_by(bob)}
    wait(clock, 120, signs.get(sign, hold_stream))
    assert is_playing(bob)
    assert not room.column("away")["bob"]


def test_a_sleeping_phone_or_an_outage_ends_no_game(alice, bob, clock):
    room = Room.running(clock, alice, bob).finish(alice)
    wait(clock, 70, lambda: room.seen_by(bob))
    wait(clock, 40)
    assert is_playing(bob)
    clock.advance(minutes=3)
    wait(clock, 30)
    assert room.finish(bob).column("state")["bob"] == "won"


@pytest.mark.parametrize("silent_before", [0, 50])
def test_no_game_is_ended_for_time_in_which_only_the_worker_ran(alice, bob, clock, silent_before):
    room = Room.running(clock, alice, bob).finish(alice)
    wait(clock, 70, lambda: room.seen_by(bob))
    wait(clock, silent_before)
    wait(clock, 180, is_web_up=False)
    wait(clock, 60)
    assert is_playing(bob)
    wait(clock, 10)
    assert not is_playing(bob)


def test_a_quick_race_is_called_off_when_one_of_two_leaves_the_countdown(alice, bob, cleo, clock):
    for racer in (alice, bob, cleo):
        room = Room.open(clock, racer, quick=True)
    assert room.do(cleo, "leave")["status"] == "counting"
    room.do(bob, "leave")
    clock.advance(seconds=5)
    race = room.seen_by(alice)
    assert (race["status"], race["starts_in_ms"], race["session"]) == ("finished", None, None)
    assert race["seed"] is None
    assert Room.open(clock, alice, quick=True).seen_by()["status"] == "waiting"


@pytest.mark.parametrize("how", ["leave", "remove"])
def test_a_room_waits_again_when_one_of_two_goes_in_the_countdown(alice, bob, cleo, clock, how):
    room = Room.open(clock, alice, bob)
    room.do(alice, "start")
    room.do(bob if how == "leave" else alice, how, player="bob")
    clock.advance(minutes=1)
    assert room.seen_by(alice)["status"] == "waiting"
    room.do(cleo, "join")
    assert room.begin(alice, cleo).seen_by()["status"] == "running"


def counting(clock, *racers, quick=False):
    if quick:
        return [Room.open(clock, racer, quick=True) for racer in racers][-1]
    room = Room.open(clock, *racers, rated=True)
    room.do(racers[0], "start")
    return room


@pytest.mark.parametrize(("quick", "status"), [(False, "waiting"), (True, "finished")])
@pytest.mark.parametrize("how", ["closed tab", "ban"])
def test_nobody_races_alone_against_a_closed_tab(alice, bob, clock, how, quick, status):
    room = counting(clock, alice, bob, quick=quick)
    clock.advance(seconds=2)
    if how == "ban":
        ban(bob.player)
    else:
        assert room.do(bob, "step-out")["racers"][1]["away"]
    clock.advance(seconds=5)
    race = room.do(alice, "start")
    assert (race["status"], race["starts_in_ms"], race["session"]) == (status, None, None)
    assert [racer["player"] for racer in race["racers"]] == ["alice"]
    assert not GameSession.objects.exists()


def test_a_tab_that_closed_just_before_start_is_not_raced_either(alice, bob, clock):
    room = Room.open(clock, alice, bob)
    room.do(bob, "step-out")
    room.do(alice, "start")
    clock.advance(seconds=5)
    assert room.seen_by(alice)["status"] == "waiting"


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("back_after", [4, 6])
def test_a_reload_in_the_last_second_keeps_the_seat(alice, bob, clock, quick, back_after):
    room = counting(clock, alice, bob, quick=quick)
    clock.advance(milliseconds=4900)
    room.do(bob, "step-out")
    clock.advance(seconds=1)
    assert room.do(alice, "start")["status"] == "counting"
    clock.advance(seconds=back_after - 1)
    assert not room.column("away", bob)["bob"]
    clock.advance(seconds=1)
    assert room.do(alice, "start")["session"]
    assert room.do(bob, "start")["session"]


def test_two_race_on_without_a_third_who_closed_the_tab_and_loses_nothing(alice, bob, cleo, clock):
    room = counting(clock, alice, bob, cleo)
    clock.advance(seconds=4)
    assert room.do(cleo, "step-out")["starts_in_ms"] == 1000
    clock.advance(seconds=1)
    for racer in (alice, bob):
        room.do(racer, "start")
    room.finish(alice, bob).settle()
    assert room.column("place") == {"alice": 1, "bob": 2, "cleo": None}
    rated = RatingChange.objects.values_list("player__username", flat=True)
    assert sorted(rated) == ["alice", "bob"]
