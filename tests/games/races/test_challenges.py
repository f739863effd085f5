from games.models import GameSession
from games.races.tasks import tend_races
from leaderboards.ratings.models import Rating
from tests.callers import Caller, error_of
from tests.pages import text_of
from tests.racing import Room


def challenge_won_by(clock, caller, seconds):
    room = Room.open(clock, caller, live=False)
    assert room.seen_by(caller)["session"] is None
    room.do(caller, "start")
    return room.finish(caller, apart=seconds)


def test_a_friend_plays_the_same_deal_days_later_beside_the_first(alice, guest, clock):
    room = challenge_won_by(clock, alice, 40)
    clock.advance(days=6)
    before = room.seen_by(guest)
    assert before["seed"] is None
    assert before["racers"][0]["pace"][-1] == [40_000, 52]

    name = room.do(guest, "start")["you"]
    assert guest.session["board"] != alice.session["dealt"][:13]
    assert len(set(GameSession.objects.values_list("seed", flat=True))) == 1
    assert guest.session["elapsed_ms"] == 0
    room.finish(guest, apart=30)
    assert room.column("rank") == {"alice": 2, name: 1}
    assert room.column("place") == {"alice": None, name: None}


def test_both_sides_find_the_verdict_once_on_their_next_visit(guest, bob, clock):
    room = challenge_won_by(clock, guest, 40)
    room.do(bob, "start")
    room.finish(bob, apart=30).settle()
    assert "you are 2nd of 2" in text_of(guest.page("/play/"))
    assert "you are 1st of 2" in text_of(bob.page("/play/"))
    assert "you are" not in text_of(guest.page("/play/"))


def test_a_verdict_that_was_seen_on_the_spot_is_not_told_again(alice, bob, clock):
    room = challenge_won_by(clock, alice, 40)
    room.do(bob, "start")
    room.finish(bob).seen_by(bob)
    assert "you are" not in text_of(bob.page("/play/"))


def test_after_a_week_it_is_final_and_never_rated(alice, bob, clock):
    room = challenge_won_by(clock, alice, 40)
    clock.set("2027-01-08T11:59:55")
    room.do(bob, "start")
    clock.advance(seconds=10)
    assert error_of(room.ask(Caller(), "start")) == (409, "too_late")
    assert room.seen_by()["seed"] is None
    room.finish(bob)
    tend_races()
    assert room.column("place") == {"alice": 2, "bob": 1}
    assert room.seen_by()["seed"]
    assert not Rating.objects.exists()


def test_its_rematch_is_one_challenge_for_everyone(alice, bob, clock):
    room = challenge_won_by(clock, alice, 40)
    following = room.rematch(alice)
    following.do(alice, "start")
    following.finish(alice)
    assert room.rematch(alice).id == following.id
    assert bob.client.get(f"/races/{room.id}/").status_code == 200
    room.do(bob, "start")
    assert room.finish(bob).rematch(bob).id == following.id
    assert following.seen_by()["kind"] == "challenge"


def test_the_job_does_not_read_challenges_that_nobody_is_playing(
    alice, clock, django_assert_max_num_queries
):
    challenge_won_by(clock, alice, 40).settle()
    with django_assert_max_num_queries(4):
        tend_races()


def test_an_answered_challenge_is_listed_with_how_one_stands(alice, guest, clock):
    room = challenge_won_by(clock, alice, 40)
    room.do(guest, "start")
    room.finish(guest, apart=30).settle()
    for caller, rank in ((alice, "2nd"), (guest, "1st")):
        page = caller.page("/races/")
        assert f"/races/{room.id}/" in page
        assert f"You are {rank} of 2 so far" in page
