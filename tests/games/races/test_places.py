"""The clock, and when a place is final."""

from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.services import players
from games import scoring
from games.models import GameSession
from games.races.models import Racer
from games.races.tasks import tend_races
from leaderboards.models import Entry
from leaderboards.roles import MODERATORS
from tests.callers import Caller, ban, error_of, staff
from tests.pages import text_of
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


@pytest.mark.parametrize("later", [{"given_back_ms": 90_000}, {"clock_shift_ms": -90_000}])
def test_a_place_and_the_time_limit_wait_for_a_clock_that_runs_later(alice, bob, clock, later):
    room = Room.running(clock, alice, bob)
    GameSession.objects.filter(player=bob.player).update(**later)
    room.finish(alice)
    clock.advance(seconds=89)
    assert room.column("place", bob) == {"alice": None, "bob": None}
    clock.advance(seconds=11)
    assert room.column("place", bob) == {"alice": 1, "bob": None}
    clock.advance(seconds=579)
    assert room.column("score_ms", bob)["bob"] is None
    assert bob.play("resign")["score_ms"] == 599_000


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
    with django_assert_max_num_queries(5):
        alice.play(move)
    assert GameSession.objects.get(pk=alice.session["id"]).version == 1


@pytest.mark.parametrize("moves", [0, 2])
def test_giving_up_first_is_no_way_to_come_first(alice, bob, clock, moves):
    room = Room.running(clock, alice, bob)
    for racer in (alice, bob):
        clock.advance(seconds=5)
        racer.play(*racer.solution()[:moves], "resign")
    assert room.column("place") == {"alice": 2, "bob": 2}
    assert bob.get("players/alice/races/").json()["head_to_head"] is None
    assert "Nobody won this deal" in alice.page(f"/races/{room.id}/result/")


def stored_places(room):
    return dict(room.stored.racers.values_list("player__username", "place"))


@pytest.mark.parametrize("seed", range(4))
def test_reversals_restore_every_place_whoever_has_gone_meanwhile(daily, clock, seed):
    chance, mona = Random(seed), staff("mona", MODERATORS)
    racers = [Caller(f"racer{number}") for number in range(5)]
    room = Room.running(clock, *racers)
    for racer in racers[3:]:
        racer.play("resign")
    room.finish(*racers[:3]).settle()
    before = stored_places(room)
    assert list(map(before.get, sorted(before))) == [1, 2, 3, 5, 5]

    erased, *rest = chance.sample(racers, 5)
    judged, banned = rest[:2], rest[1:3]
    steps = [lambda: players.erase(erased.player)]
    steps += [lambda r=r: mona.judge(r.session["id"], "disqualified") for r in judged]
    steps += [lambda r=r: ban(r.player) for r in banned]
    reversals = [lambda r=r: mona.judge(r.session["id"], "approved") for r in judged]
    reversals += [lambda r=r: ban(r.player, banned=False) for r in banned]
    for step in chance.sample(steps, len(steps)):
        step()
    assert [stored_places(room)[each.player.username] for each in judged] == [5, 5]
    for step in chance.sample(reversals, len(reversals)):
        step()
    del before[erased.player.username]
    assert room.column("place") == before


def test_a_verdict_moves_nobody_into_the_place_of_an_erased_racer(alice, bob, cleo, clock):
    room = Room.running(clock, alice, bob, cleo).finish(alice, bob, cleo).settle()
    players.erase(alice.player)
    staff("mona", MODERATORS).judge(bob.session["id"], "disqualified")
    assert room.column("place") == {"bob": 3, "cleo": 2}
    assert room.seen_by()["field_size"] == 3


def test_a_racer_who_was_banned_at_the_finish_gets_their_place_with_the_unban(alice, bob, clock):
    room = Room.running(clock, alice, bob).finish(alice)
    ban(alice.player)
    assert room.finish(bob).settle().column("place") == {"bob": 1}
    ban(alice.player, banned=False)
    assert room.column("place") == {"alice": 1, "bob": 2}
    assert room.seen_by()["field_size"] == 2


def test_the_upgrade_mends_stored_places(alice, bob, cleo, clock):
    mona = staff("mona", MODERATORS)
    room = Room.running(clock, alice, bob, cleo).finish(alice)
    for racer in (bob, cleo):
        racer.play("resign")
    room.settle()
    mona.judge(alice.session["id"], "disqualified")
    for place, racer in enumerate((bob, cleo, alice), 1):
        Racer.objects.filter(player=racer.player).update(place=place, place_if_restored=None)

    migration = import_module("games.races.migrations.0006_mend_places")
    migration.mend_places(apps, SimpleNamespace(connection=connection))
    assert stored_places(room) == {"alice": 3, "bob": 2, "cleo": 2}
    mona.judge(alice.session["id"], "approved")
    assert stored_places(room) == {"alice": 1, "bob": 3, "cleo": 3}


def test_a_race_is_called_rated_only_if_it_changed_ratings(alice, guest, clock):
    room = Room.running(clock, alice, guest, rated=True)
    guest.sign_up("newcomer")
    assert not room.seen_by()["rated"]
    room.finish(guest, alice)
    assert "Rated" not in text_of(alice.page(f"/races/{room.id}/result/"))
    again = room.rematch(alice, guest).begin(alice, guest).finish(guest, alice)
    assert "Rated" in text_of(alice.page(f"/races/{again.id}/result/"))
