"""The clock, and when a place is final."""

from games import scoring
from games.models import GameSession
from games.races.tasks import tend_races
from leaderboards.models import Entry
from tests.callers import Caller, error_of
from tests.racing import Room


def test_a_clock_runs_from_its_own_deal_but_at_most_a_second_late(alice, bob, cleo, clock):
    room = Room.open(clock, alice, bob, cleo)
    room.do(alice, "start")
    clock.advance(seconds=5)
    elapsed = []
    for racer, wait_ms in [(alice, 20), (bob, 380), (cleo, 2600)]:
        clock.advance(milliseconds=wait_ms)
        elapsed.append(room.do(racer, "start")["session"]["elapsed_ms"])
    assert elapsed == [0, 0, 2000]


def test_whoever_was_dealt_later_can_finish_later_and_win(alice, bob, clock):
    room = Room.open(clock, alice, bob)
    room.do(alice, "start")
    clock.advance(seconds=5)
    room.do(alice, "start")
    clock.advance(milliseconds=800)
    room.do(bob, "start")
    *early, last = bob.solution()
    bob.play(*early)
    room.finish(alice)
    assert (room.column("rank")["alice"], room.column("place")["alice"]) == (1, None)

    clock.advance(milliseconds=500)
    bob.play(last)
    assert room.column("score_ms") == {"alice": 10_800, "bob": 10_500}
    assert room.column("place") == {"alice": 2, "bob": 1}


def test_a_place_waits_while_a_penalty_could_lose_it(alice, bob, clock):
    room = Room.running(clock, alice, bob)
    alice.play("hint")
    room.finish(alice)
    assert room.column("score_ms")["alice"] == 25_000
    clock.advance(milliseconds=16_999)
    assert room.column("place")["alice"] is None
    clock.advance(milliseconds=1)
    assert room.column("place") == {"alice": 1, "bob": None}


def test_a_racer_who_walks_away_holds_nobody_up(alice, bob, cleo, clock):
    room = Room.running(clock, alice, bob, cleo)
    cleo.play(cleo.solution()[0])
    room.finish(alice, bob)
    clock.advance(seconds=2)
    assert room.column("place") == {"alice": 1, "bob": 2, "cleo": None}
    assert room.rematch(alice, bob).do(alice, "start")["status"] == "counting"

    clock.advance(minutes=10)
    tend_races()
    assert room.stored.settled_at
    assert room.column("place")["cleo"] == 3
    assert (cleo.reread()["timed_out"], cleo.reread()["score_ms"]) == (True, 600_000)


def test_no_move_is_taken_after_ten_minutes(alice, bob, clock):
    Room.running(clock, alice, bob)
    clock.advance(minutes=10)
    refused = alice.send(alice.solution()[0])
    assert error_of(refused) == (422, "illegal_move")
    assert "10 minutes" in refused.json()["detail"]


def test_leaving_after_the_cards_are_seen_is_last_place(alice, bob, clock):
    room = Room.running(clock, alice, bob)
    assert room.do(alice, "leave")["session"]["status"] == "ended"
    assert room.column("place") == {"alice": None, "bob": None}
    assert room.finish(bob).column("place") == {"alice": 2, "bob": 1}


def test_equal_scores_share_a_place(alice, bob, clock):
    room = Room.running(clock, alice, bob)
    clock.advance(seconds=40)
    for racer in (alice, bob):
        racer.play(*racer.solution())
    assert room.column("place") == {"alice": 1, "bob": 1}


def test_races_and_dailies_rank_alike(daily, clock):
    Caller("slow").win(clock, 90)
    Caller("fast").win(clock, 30)
    for name, moves, seconds in [("far", 9, 50), ("near", 2, 5), ("dawdler", 2, 70)]:
        Caller(name).resign_after(clock, moves=moves, seconds=seconds)
    by_key = sorted(
        Entry.objects.all(), key=lambda e: scoring.rank_key(e.won, e.cleared, e.score_ms)
    )
    assert by_key == list(Entry.objects.order_by("sort_key"))


def test_a_race_is_neither_a_daily_nor_practice_in_statistics(alice, bob, clock):
    before = alice.get("me/statistics/").json()
    Room.running(clock, alice, bob).finish(alice, bob)
    assert alice.get("me/statistics/").json() == before
    assert not Entry.objects.exists()


def test_a_racers_move_costs_no_more_queries_than_a_dailys(
    alice, bob, clock, django_assert_max_num_queries
):
    Room.running(clock, alice, bob)
    move = alice.solution()[0]
    with django_assert_max_num_queries(4):
        alice.play(move)
    assert GameSession.objects.get(pk=alice.session["id"]).version == 1
