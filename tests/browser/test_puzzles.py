"""The path of puzzles, and its lesson."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.position import deal
from games.engine.solver import solve
from games.models import GameSession
from games.puzzles.catalogue import VARIANT
from games.puzzles.models import Solve
from tests.browser.driver import PHONE
from tests.browser.test_accessibility import faults
from tests.callers import Caller
from tests.games.puzzles.test_solves import line, send
from tests.stores import wait_for

pytestmark = pytest.mark.storeless


def play(person, *moves):
    """A pile ignores a second tap for a moment after its card has left."""
    for move in moves:
        for card in move.split()[1:]:
            pile = person.page.locator(".pile").and_(person.card(card))
            expect(pile).to_be_enabled()
            person.press(pile)


def follow_the_lights(person, until):
    """Plays only what the page points to."""
    lit = person.page.get_by_role("button", name=re.compile("hinted"))
    ending = person.page.get_by_text(until).filter(visible=True)
    while True:
        expect(lit.or_(ending).first).to_be_visible()
        if ending.count():
            return
        for name in lit.evaluate_all("piles => piles.map(pile => pile.ariaLabel)"):
            person.press(person.page.locator(".pile").and_(person.button(name.split(",")[0])))


def stored():
    return dict(Solve.objects.values_list("puzzle", "is_clean"))


def test_a_newcomer_on_a_phone_goes_from_home_through_the_lesson_to_mondays_puzzle(phone, clock):
    clock.set("2027-01-04T09:00")
    phone.visit("/").press(phone.link("Today"))
    phone.press(phone.page.locator('main a[href="/daily/tens-open/"]').first)
    expect(phone.button("Start")).to_be_in_viewport()
    phone.press(phone.link("Learn it first"))
    follow_the_lights(phone, until="Two 7s")
    play(phone, "pair 7S 3C")
    phone.sees("That would leave a 7")
    phone.page.keyboard.press("Escape")
    follow_the_lights(phone, until="That is Open Tens")

    phone.press(phone.link("Today’s Open Tens"))
    expect(phone.link("Rules")).to_be_visible()
    expect(phone.link("Learn it first")).to_be_hidden()
    phone.press("Start")
    game = wait_for(GameSession.objects.first, "the daily")
    play(phone, *map(str, solve(deal(VARIANT, game.deck)).moves))
    phone.sees("First try")
    wait_for(lambda: len(stored()) == 3, "the lesson's solves")
    assert {solve.player for solve in Solve.objects.all()} == {game.player}


def test_turning_back_outlasts_a_reload_and_the_star_can_be_tried_for_again(person):
    moves = line("partner-1")
    play(person.visit("/puzzles/play/#partner-1"), *moves[:2])
    person.press("Undo")
    person.page.reload()
    person.has_cleared(2)
    play(person, *moves[1:])
    wait_for(lambda: stored() == {"partner-1": False}, "the solve")
    person.press("Try for the star")
    play(person, *moves)
    person.sees("No turning back")
    wait_for(lambda: stored() == {"partner-1": True}, "the star")
    assert faults(person) == []

    person.press("Next puzzle")
    person.sees("2 of 12")
    person.press(person.link("Puzzles").filter(visible=True))
    expect(person.link("Puzzle 1, solved with a star")).to_be_visible()
    assert faults(person) == []
    person.press(person.link("Continue"))
    person.sees("2 of 12")


def test_a_puzzle_is_solved_offline_and_sent_later_from_any_page(new_person, server):
    person = new_person(PHONE, service_workers="allow").visit("/")
    person.waits_for_offline_copy()
    server.stop()
    play(person.visit("/puzzles/play/#fives-1"), *line("fives-1"))
    person.press(person.link("All puzzles"))
    person.sees("1 of 123 solved")
    server.start()
    person.visit("/privacy/")
    wait_for(lambda: stored() == {"fives-1": True}, "the solve")


def test_progress_follows_an_account_and_is_not_left_for_the_next_person(person, server):
    send(Caller("alice"), "fives-1")
    Caller("bob")
    play(person.visit("/puzzles/play/#partner-1"), *line("partner-1"))
    wait_for(lambda: len(stored()) == 2, "the guest's solve")
    person.log_in("alice").visit("/puzzles/").sees("2 of 123 solved")

    person.page.route("**/api/v1/solves/", lambda route: route.abort())
    play(person.visit("/puzzles/play/#fives-2"), *line("fives-2"))
    person.sees("No turning back")
    person.log_out()
    person.page.unroute("**/api/v1/solves/")
    for arrive in (lambda: person, lambda: person.log_in("bob")):
        with arrive().page.expect_response("**/api/v1/solves/"):
            person.visit("/puzzles/")
        expect(person.link("Begin")).to_be_visible()
    assert len(stored()) == 2
    person.log_out()
    person.log_in("alice").visit("/puzzles/").sees("3 of 123 solved")
    wait_for(lambda: Solve.objects.filter(player__username="alice").count() == 3, "her solve")
