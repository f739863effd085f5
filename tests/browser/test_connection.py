"""A daily over a network that is slow, lossy or gone."""

import pytest
from playwright.sync_api import expect

from games.models import Action, GameSession
from tests.boards import DECK, solution
from tests.browser.driver import Person
from tests.callers import Caller
from tests.stores import wait_for


def logged(count):
    wait_for(lambda: Action.objects.count() >= count, f"{count} actions")
    return list(Action.objects.order_by("number").values_list("batch", "move"))


def test_moves_leave_at_once_and_those_made_meanwhile_go_as_one_batch(person, server):
    person.start()
    server.gate.clear()
    person.play("pair 7H 3S", "pair 5H 5C", "pair 8D 2H")
    person.has_cleared(6)
    expect(person.button("Face-down")).to_have_count(6)

    server.gate.set()
    assert logged(3) == [(0, "pair 3S 7H"), (1, "pair 5C 5H"), (1, "pair 2H 8D")]
    assert set(DECK[13:19]) < set(person.board())


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_dealt_card_turns_250_ms_after_its_move_however_quick_the_reply(new_person, motion):
    person = new_person(reduced_motion=motion)
    person.page.clock.install()
    person.start().board()
    person.page.clock.pause_at(person.page.evaluate("Date.now() / 1000") + 60)
    person.play("pair 7H 3S")
    person.waits_until("JSON.stringify(localStorage).includes('3D')")

    person.page.clock.run_for(249)
    assert person.button("Face-down").count() == 2
    person.page.clock.run_for(1)
    assert person.button("Face-down").count() == 0


def test_a_queue_that_names_cards_brought_back_by_undo_is_split(person, server):
    person.start().play("pair 7H 3S")
    person.board()
    server.gate.clear()
    person.press("Hint")
    person.press("Undo")
    person.press("Redo")
    server.gate.set()
    assert logged(4)[1:] == [(1, "hint"), (2, "undo"), (3, "pair 3S 7H")]


@pytest.mark.parametrize("fault", ["refuse", "lose"])
def test_the_last_move_is_kept_across_a_reload_until_it_is_saved(person, server, clock, fault):
    elsewhere = Caller("alice")
    elsewhere.start()
    *most, last = solution()
    clock.advance(seconds=30)
    elsewhere.play(*most)
    person.log_in("alice")

    server.fault = fault
    person.play(last)
    person.sees("Not saved yet")
    person.page.reload()
    person.sees("Not saved yet")
    server.fault = None
    person.sees("You are 1st of 1")
    assert Action.objects.count() == len(solution())


def test_with_the_server_gone_the_queue_survives_a_reload_and_play_carries_on(new_person, server):
    person = new_person(service_workers="allow").start()
    person.waits_for_offline_copy()
    server.stop()
    person.play("pair 7H 3S")
    person.sees("Reconnecting")

    person.page.reload()
    person.sees("Reconnecting")
    person.play("pair 5H 5C")
    server.start()
    assert logged(2) == [(0, "pair 3S 7H"), (1, "pair 5C 5H")]
    assert "2S" in person.board()
    expect(person.page.get_by_text("Reconnecting").first).to_be_hidden()


def test_a_second_tab_catches_up(person):
    person.start()
    other = Person(person.context).visit("/")
    other.board()
    expect(other.card("7H")).to_be_visible()
    person.play("pair 7H 3S")
    logged(1)

    other.play("pair 5H 5C")
    other.sees("Caught up")
    assert other.board() == person.board()
    assert logged(1) == [(0, "pair 3S 7H")]


def test_a_hint_and_its_penalty_outlast_a_reload(person, clock):
    person.start().press("Hint")
    person.sees("Pair the 5 of clubs and 5 of hearts.")
    clock.advance(minutes=10)
    person.page.reload()
    person.sees("Pair the 5 of clubs and 5 of hearts.")
    expect(person.page.get_by_role("timer")).to_contain_text(["10:"])
    expect(person.page.get_by_role("timer")).to_contain_text("+15 s")


def test_an_early_park_is_named_and_can_be_undone_in_one_go(person):
    pairs = ["pair 7H 3S", "pair 5H 5C", "pair 8D 2H", "pair AC 9D"]
    person.start().play("park KD", *pairs, "park KC", "park KH")
    person.sees("You parked a king too early.")
    person.press("Undo to there 7 undos, +35 s")
    assert person.board() == list(DECK[:13])
    assert len(logged(14)) == 14
    assert GameSession.objects.get().undos == 7


def test_a_tab_left_on_a_result_overnight_offers_the_new_deal(person, clock):
    person.start().resign()
    person.sees("You would be 1st")
    clock.set("2027-01-02T07:00")
    person.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    person.sees("Saturday 2 January")
    person.press("Start")
    wait_for(lambda: GameSession.objects.count() == 2, "the new attempt")


def test_a_move_after_the_deadline_ends_the_game(person, clock):
    person.start().board()
    clock.set("2027-01-02T00:16")
    person.play("pair 7H 3S")
    person.sees("Time ran out")
    person.press("Today’s deal is ready")
    expect(person.button("Start")).to_be_visible()
