import csv
import re

import pytest

from accounts.models import AuditRecord
from games.races.tasks import tend_races
from leaderboards.tournaments.services import finishing
from tests.callers import Caller, error_of
from tests.html_forms import form_at
from tests.organising import Cup
from tests.pages import link_in, text_of
from tests.racing import Room


def badges(caller):
    return "podium" in str(caller.get("me/progress/").json()["badges"])


def logged():
    return [record.label for record in AuditRecord.objects.order_by("pk")][1:]


def test_disqualifying_works_the_standings_out_again_and_is_told_and_logged(cup, alice):
    cup.play(1, alice=30, bob=40, cleo=50)
    for _ in range(2):
        cup.decide("disqualify", cup.entrant("alice"))
    assert cup.standings() == [(1, "bob", 100), (2, "cleo", 50), (None, "alice", 0)]
    assert "has disqualified you from Cup" in text_of(alice.page("/play/"))
    assert "disqualified" in cup.start(alice, 2).text
    cup.decide("restore", cup.entrant("alice"))
    assert cup.standings()[0] == (1, "alice", 100)
    assert logged() == ["Disqualified an entrant", "Restored an entrant"]


def test_a_void_round_gives_nothing_and_a_replaced_one_is_a_new_deal(cup, alice, bob, cleo):
    cup.play(1, alice=30, bob=40).play(2, alice=40, bob=30)
    cup.start(cleo, 2)
    first, second = cup.round(1), cup.round(2)
    cup.decide("void", first.id)
    assert cup.standings()[:2] == [(1, "bob", 100), (2, "alice", 50)]
    for _ in range(2):
        cup.decide("replace", second.id)
    assert cup.round(2).seed != second.seed
    assert cleo.reread()["status"] == "ended"
    assert "Round 2 of Cup has a new deal" in text_of(bob.page("/play/"))
    assert "Void: A good reason" in text_of(alice.page(cup.url))
    assert cup.play(2, alice=50).standings()[0] == (1, "alice", 100)
    assert logged() == ["Voided a round", "Replaced a round"]


def test_results_are_provisional_until_confirmed_and_can_be_reopened(cup, alice, bob):
    numeric = Caller("007")
    cup.among(alice, bob, numeric).play(1, alice=30, bob=40, **{"007": 50})
    assert "still open" in cup.decide("confirm")
    assert "Provisional" in alice.page(cup.url)
    for number in (1, 2):
        cup.decide("close", cup.round(number).id)
    assert not badges(alice)

    page = cup.decide("confirm")
    assert "Final results Cup 1 alice 2 bob 3 007" in text_of(page)
    assert "Provisional" not in page
    assert badges(alice)
    assert "You came 2nd in Cup" in text_of(bob.page("/play/"))
    rows = list(csv.reader(alice.page(f"{cup.url}results.csv").splitlines()))
    assert rows[3] == ["3", "'007", "33", "33", "", "1", "50000", "", "confirmed"]

    assert "Reopen them first" in cup.decide("disqualify", cup.entrant("alice"))
    cup.decide("reopen")
    cup.decide("disqualify", cup.entrant("alice"))
    cup.decide("confirm")
    assert cup.standings()[0] == (1, "bob", 100)
    assert not badges(alice)


def final_of(olga, clock, *callers):
    cup = Cup(clock, olga, rounds=1, rounds_counted=1, finalists=3).among(*callers)
    cup.play(1, **{caller.player.username: 30 + n for n, caller in enumerate(callers)})
    assert "still open" in cup.decide("open-final")
    cup.end_rounds().decide("open-final")
    return cup, Room(clock, {"id": cup.stored.final_id})


def test_the_final_decides_the_top_places_and_a_no_show_does_not_block_it(
    olga, alice, bob, cleo, clock
):
    dev = Caller("dev")
    cup, final = final_of(olga, clock, alice, bob, cleo, dev)
    assert "You are in the final of Cup" in text_of(bob.page("/"))
    assert error_of(final.ask(dev, "join")) == (409, "too_late")
    assert error_of(final.ask(bob, "start")) == (403, "not_the_host")
    final.seen_by(bob)
    assert "alice: away bob: here" in text_of(olga.page(f"{cup.url}organise/"))

    cup.decide("start-final")
    clock.advance(seconds=5)
    for racer in (bob, cleo):
        final.do(racer, "start")
    final.finish(cleo, bob)
    assert "not over yet" in cup.decide("confirm")
    clock.advance(seconds=15)
    cup.decide("confirm")
    assert [row[:2] for row in cup.standings()] == [
        (1, "cleo"),
        (2, "bob"),
        (3, "alice"),
        (4, "dev"),
    ]


def test_a_final_that_nobody_came_to_can_be_opened_again_or_done_without(olga, alice, bob, clock):
    cup, first = final_of(olga, clock, alice, bob)
    cup.decide("start-final")
    clock.advance(minutes=1)
    tend_races()
    cup.decide("open-final")
    assert cup.stored.final_id != first.id
    clock.advance(hours=2)
    cup.decide("confirm")
    assert cup.stored.confirmed_at
    assert cup.standings() == [(1, "alice", 100), (2, "bob", 50)]


def test_a_second_tap_says_that_nothing_changed(olga, alice, bob, cleo, clock):
    def twice(*act):
        return ["Nothing changed" in cup.decide(*act) for _ in range(2)]

    cup = Cup(clock, olga, finalists=2).among(alice, bob, cleo).play(1, alice=30, bob=40, cleo=50)
    for act in [("close", cup.round(1).id), ("void", cup.round(2).id)]:
        assert twice(*act) == [False, True], act
    assert twice("disqualify", cup.entrant("cleo")) == [False, True]
    cup.end_rounds()
    for action in ("confirm", "reopen", "open-final", "start-final", "cancel"):
        assert twice(action) == [False, True], action


def test_cancelling_closes_the_rounds_and_tells_the_entrants(cup, alice, bob):
    cup.play(1, alice=30).decide("cancel")
    assert "too late" in cup.start(bob, 1).text
    assert "Cup has been cancelled" in text_of(alice.page("/play/"))
    assert "has been cancelled" in cup.decide("confirm")
    assert cup.standings()[0][0] is None


@pytest.mark.parametrize(("action", "winner"), [("approved", "alice"), ("disqualify", "bob")])
def test_the_organiser_decides_on_a_held_game_in_the_final(olga, alice, bob, clock, action, winner):
    cup, final = final_of(olga, clock, alice, bob)
    cup.decide("start-final")
    clock.advance(seconds=5)
    for racer in (alice, bob):
        final.do(racer, "start")
    alice.play(*alice.solution())
    final.finish(bob)
    assert "A game is held" in cup.decide("confirm")
    if action == "disqualify":
        cup.decide(action, cup.entrant("alice"))
    else:
        olga.judge(alice.session["id"], action)
    cup.decide("void", cup.round(1).id)
    assert f"1 {winner} 1st in the final" in text_of(cup.decide("confirm"))


def test_giving_up_at_once_earns_no_seat_and_no_badge(olga, alice, bob, cleo, clock):
    cup = Cup(clock, olga, finalists=4).among(alice, bob).play(1, alice=30, bob=40)
    cup.start(cleo, 1)
    cleo.play("resign")
    cup.end_rounds().decide("open-final")
    assert cup.stored.final.racers.count() == 2
    clock.advance(hours=2)
    cup.decide("confirm")
    assert [badges(each) for each in (bob, cleo)] == [True, False]


def test_telling_everyone_takes_no_query_for_each(cup, olga, clock, django_assert_max_num_queries):
    entrants = [Caller(f"player{number}") for number in range(10)]
    for caller in entrants:
        assert caller.post(f"tournaments/{cup.id}/enter/").status_code == 204
    actor, tournament = olga.player, cup.stored
    with django_assert_max_num_queries(12):
        finishing.cancel(actor, tournament, "A good reason", clock.now)
    assert [caller.player.notices.count() for caller in entrants] == [1] * 10


def test_organise_learns_of_new_entrants_and_games_while_it_is_open(cup, olga, alice):
    def marks():
        page, part = (olga.page(f"{cup.url}organise/{query}") for query in ("", "?live=1"))
        shown = re.search(r'id="decisions" data-fingerprint="(\w+)"', page)[1]
        assert f'data-latest-fingerprint="{shown}"' in part
        return shown

    before = marks()
    assert marks() == before
    alice.post(f"tournaments/{cup.id}/enter/")
    entered = marks()
    cup.play(1, alice=30)
    assert len({before, entered, marks()}) == 3


@pytest.mark.parametrize(
    ("link", "question"),
    [
        ("Close it now", "Close round 1 of Cup now?"),
        ("Replace it", "Replace round 1 of Cup?"),
        ("Void it", "Void round 1 of Cup?"),
        ("Cancel the tournament", "Cancel Cup?"),
    ],
)
def test_what_cannot_be_undone_is_confirmed_by_name(cup, olga, link, question):
    path = link_in(olga.page(f"{cup.url}organise/"), link)
    assert f"<h1>{question}</h1>" in olga.page(path)
    assert logged() == []
    form = form_at(olga, path)
    [button] = form.buttons
    olga.client.post(form.action, form.filled(reason="Why not", **button))
    assert len(logged()) == 1
