import json
from functools import partial
from hashlib import sha256

import pytest

from accounts.services import players
from games.models import GameSession
from leaderboards.tournaments.models import Attempt
from leaderboards.tournaments.tasks import tend_tournaments
from tests.callers import Caller, at_once, error_of
from tests.organising import Cup
from tests.pages import text_of


def test_an_account_has_one_attempt_in_its_own_disguise_and_a_guest_has_none(
    cup, alice, bob, guest
):
    assert [cup.start(alice, 1).status_code for _ in range(2)] == [201, 200]
    cup.start(bob, 1)
    assert alice.session["kind"] == "round"
    assert alice.session["board"] != bob.session["board"]
    guest.start()
    assert error_of(cup.start(guest, 1)) == (403, "account_needed")
    assert alice.get("me/statistics/").json() == Caller("idle").get("me/statistics/").json()


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_start_at_once_get_one_game(cup, alice):
    replies = at_once(*(partial(cup.start, Caller("alice"), 1) for _ in range(3)))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 201]
    assert GameSession.objects.count() == 1


def test_a_round_is_secret_until_its_last_game_is_over(olga, alice, bob, clock):
    cup = Cup(clock, olga, in_turn=True).among(alice, bob)
    seed, first = cup.round(1).seed, f"rounds/{cup.round(1).id}/"
    assert "not opened yet" in cup.start(alice, 2).text
    replay = f"results/{cup.play(1, alice=30) and alice.session['id']}/replay/"
    clock.set("2027-01-01T12:29")
    cup.start(bob, 1)
    clock.set("2027-01-01T12:35")
    tend_tournaments()

    assert "has closed" in cup.start(Caller("late"), 1).text
    assert bob.get(replay).status_code == olga.get(replay).status_code == 404
    pages = [bob.page(cup.url), olga.page(f"{cup.url}organise/"), bob.get(first).text]
    assert seed not in "".join([*pages, bob.get("me/export/").getvalue().decode()])
    bob.play(bob.solution()[0])

    clock.set("2027-01-01T12:40")
    tend_tournaments()
    assert bob.reread()["timed_out"]
    shown = bob.get(first).json()["round"]
    assert sha256(f"{shown['id']}:tens:{shown['seed']}".encode()).hexdigest() == shown["commitment"]
    assert bob.get(replay).status_code == 200
    assert seed in bob.page(f"/fairness/games/{bob.session['id']}/")
    assert "when time ran out" in bob.page(f"/results/{bob.session['id']}/review/")


@pytest.mark.parametrize("later", [{"given_back_ms": 120_000}, {"clock_shift_ms": -120_000}])
def test_a_round_waits_for_a_game_whose_limit_has_moved(olga, bob, clock, later):
    cup = Cup(clock, olga, in_turn=True).among(bob)
    clock.set("2027-01-01T12:29")
    cup.start(bob, 1)
    GameSession.objects.update(**later)
    clock.set("2027-01-01T12:40:59")
    tend_tournaments()
    assert not cup.round(1).settled_at
    bob.play(bob.solution()[0])
    clock.set("2027-01-01T12:42")
    tend_tournaments()
    assert cup.round(1).settled_at
    assert (bob.reread()["timed_out"], bob.reread()["score_ms"]) == (True, 600_000)


def test_only_each_players_best_rounds_count(olga, alice, bob, cleo, clock):
    cup = Cup(clock, olga, rounds=3, rounds_counted=2).among(alice, bob, cleo)
    cup.play(1, alice=30, bob=40, cleo=50).play(2, alice=50, bob=40, cleo=30).play(3, alice=30)
    assert cup.standings() == [(1, "alice", 200), (2, "cleo", 133), (3, "bob", 132)]


@pytest.mark.parametrize(
    ("tie_break", "places"), [("time", [1, 2]), ("last_round", [2, 1]), ("best_round", [1, 1])]
)
def test_the_tie_break_parts_those_who_are_level(olga, alice, bob, clock, tie_break, places):
    cup = Cup(clock, olga, tie_break=tie_break).among(alice, bob)
    cup.play(1, alice=20, bob=40).play(2, alice=40, bob=30)
    by_name = sorted(cup.standings(), key=lambda row: row[1])
    assert by_name == [(places[0], "alice", 150), (places[1], "bob", 150)]


def test_an_organiser_who_looks_at_an_open_round_plays_it_unranked(cup, olga):
    cup.play(1, alice=30).play(2, alice=30, olga=40)
    games = dict(
        Attempt.objects.filter(entrant=cup.entrant("alice")).values_list("round__number", "session")
    )
    assert "<iframe" not in olga.page(f"/results/{games[1]}/evidence/")
    for game in games.values():
        assert "<iframe" in olga.look_at(game)
    assert olga.get(f"rounds/{cup.round(1).id}/").json()["unranked"]
    cup.play(1, olga=20)
    assert cup.standings() == [(1, "alice", 200), (2, "olga", 50)]
    assert "Unranked" in olga.page(cup.url)


def test_a_game_at_a_machines_speed_is_held_until_it_is_approved(cup, alice, olga):
    cup.start(alice, 1)
    alice.play(*alice.solution())
    cup.play(1, bob=40).end_rounds()
    assert cup.standings() == [(1, "bob", 100), (None, "alice", 0)]
    assert "A game is held" in cup.decide("confirm")
    held = alice.session["id"]
    assert "under 250 ms a move" in olga.page(f"/results/{held}/evidence/")
    olga.judge(held, "approved")
    assert cup.standings() == [(1, "alice", 100), (2, "bob", 50)]


def test_export_and_erasure_cover_tournaments(cup, alice, bob):
    cup.play(1, alice=30, bob=40).end_rounds().decide("confirm")
    [entry] = json.loads(alice.get("me/export/").getvalue())["tournaments"]
    assert (entry["name"], entry["place"], entry["attempts"][0]["points"]) == ("Cup", 1, 100)
    players.erase(alice.player)
    assert cup.standings() == [(2, "bob", 50)]
    assert "alice" not in text_of(bob.page(cup.url))


def test_the_page_costs_the_same_queries_however_many_enter(
    cup, alice, django_assert_max_num_queries
):
    cup.play(1, alice=30, bob=40, cleo=50)
    for number in range(10):
        assert Caller(f"player{number}").post(f"tournaments/{cup.id}/enter/").status_code == 204
    with django_assert_max_num_queries(17):
        alice.page(cup.url)
