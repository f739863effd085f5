from games.races.models import Race
from leaderboards.ratings.models import Rating
from tests.callers import Caller, error_of, run_jobs
from tests.pages import text_of
from tests.racing import Room


def quick(clock, caller, **wish):
    return Room.open(clock, caller, quick=True, **wish)


def test_the_second_to_come_starts_the_race_and_a_third_may_still_join(alice, bob, cleo, clock):
    room = quick(clock, alice)
    assert quick(clock, alice).id == room.id
    assert quick(clock, bob, variant="nines").id != room.id
    assert room.seen_by()["status"] == "waiting"

    assert quick(clock, bob).id == room.id
    assert room.seen_by()["status"] == "counting"
    clock.advance(seconds=3)
    assert quick(clock, cleo).id == room.id
    clock.advance(milliseconds=1)
    assert quick(clock, Caller()).id != room.id
    assert quick(clock, alice).id == room.id


def test_nobody_is_paired_with_someone_who_has_gone(alice, bob, clock):
    quick(clock, alice)
    clock.advance(seconds=15)
    room = quick(clock, bob)
    assert room.seen_by()["status"] == "waiting"
    assert list(room.column("state")) == ["bob"]


def test_it_is_rated_between_accounts_and_not_with_a_guest(alice, bob, guest, clock):
    quick(clock, alice)
    assert not quick(clock, guest).seen_by()["rated"]
    clock.advance(minutes=1)
    quick(clock, alice)
    room = quick(clock, bob).begin(alice, bob).finish(alice, bob)
    assert room.seen_by()["rated"]
    assert Rating.objects.count() == 2
    assert room.do(alice, "rematch")["kind"] == "room"


def test_an_empty_site_says_that_it_has_no_recording(alice, clock):
    alice.win(clock)
    room = quick(clock, alice)
    assert alice.get(f"races/{room.id}/recording/").json() == {"available": False}
    assert error_of(room.ask(alice, "recording")) == (409, "no_recording")


def test_a_recording_is_labelled_played_back_and_never_rated(alice, bob, daily, clock):
    bob.win(clock, 60)
    lobby = quick(clock, alice)
    assert alice.get(f"races/{lobby.id}/recording/").json() == {"available": True}
    race = lobby.do(alice, "recording")
    assert lobby.do(alice, "recording")["id"] == race["id"]
    assert lobby.seen_by()["racers"] == []
    room = Room(clock, race)
    assert room.column("recording") == {"alice": False, "bob": True}
    # Today's deal is still secret.
    assert race["other_deal"]
    assert room.stored.seed != daily.seed

    clock.advance(seconds=5)
    room.do(alice, "start")
    clock.advance(seconds=30)
    assert 15 < room.column("cleared")["bob"] < 35
    assert room.column("score_ms")["bob"] is None
    room.finish(alice)
    assert room.column("place") == {"alice": 1, "bob": 2}
    assert "Recording of bob" in text_of(alice.page(f"/races/{room.id}/result/"))
    assert bob.session["id"] not in alice.page(f"/races/{room.id}/result/")
    assert not Rating.objects.exists()
    assert bob.get("players/bob/races/").json()["recent"] == []


def test_a_recording_is_near_ones_level_and_on_its_own_deal_once_that_is_public(
    alice, daily, clock
):
    for seconds in (20, 21, 22, 23, 24, 200, 201, 202, 203, 204):
        Caller(f"took{seconds}").win(clock, seconds)
    room = Room.running(clock, alice, Caller())
    clock.advance(seconds=180)
    room.finish(alice)
    clock.set("2027-01-02T12:00")
    run_jobs()

    race = quick(clock, alice).do(alice, "recording")
    assert race["racers"][1]["player"] in {f"took{seconds}" for seconds in range(200, 205)}
    assert not race["other_deal"]
    assert Race.objects.get(pk=race["id"]).seed == daily.seed


def test_a_person_who_comes_just_in_time_is_raced_instead(alice, bob, cleo, clock):
    cleo.win(clock)
    room = quick(clock, alice)
    quick(clock, bob)
    assert room.do(alice, "recording")["id"] == room.id


def test_a_disguised_game_can_be_raced_as_a_recording(alice, bob, cleo, clock):
    quick(clock, bob)
    played = quick(clock, cleo).begin(bob, cleo).finish(bob, apart=30)
    cleo.play("resign")
    played.settle()
    room = Room(clock, quick(clock, alice).do(alice, "recording"))
    assert room.stored.seed == played.stored.seed
    clock.advance(seconds=5)
    room.do(alice, "start")
    clock.advance(seconds=15)
    assert 10 < room.column("cleared")["bob"] < 52
    assert room.finish(alice).column("place") == {"alice": 1, "bob": 2}
