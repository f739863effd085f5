"""A daily's page stays true while it is open, and names the real cause of a delay."""

import pytest
from playwright.sync_api import expect

from games.models import GameSession
from tests.boards import DECK, solution
from tests.browser.test_queue import one_move_from_winning
from tests.callers import Caller

pytestmark = pytest.mark.storeless
START, LOOK = "**/api/v1/sessions/", "**/api/v1/me/daily/*/"


def ready_to_start(person):
    expect(person.visit("/").page.get_by_label("Race against")).to_have_text("Nobody yet")


def bad_gateway(route):
    route.fulfill(status=502, body="<h1>Bad gateway</h1>")


def test_the_rank_on_the_result_stays_live(person, clock):
    person.page.clock.install()
    person.start().resign()
    person.sees("You would be 1st of 1")
    Caller("alice").win(clock)
    person.page.clock.fast_forward(10_000)
    person.sees("You would be 2nd of 2")


def test_a_game_across_midnight_is_warned_and_its_result_stays(person, clock, daily):
    daily.title = "New year"
    daily.save()
    clock.set("2027-01-01T23:55")
    person.visit("/").sees("You have 20 minutes to finish.")
    last = one_move_from_winning(person)
    person.sees("New year")
    clock.set("2027-01-02T00:03")
    person.comes_back().sees("This deal is closing. You have 12 minutes to finish.")

    person.play(last)
    person.sees("Today’s deal is ready")
    with person.page.expect_response("**/challenges/2027-01-01/tens/"):
        person.comes_back()
    expect(person.button("Share")).to_be_visible()
    expect(person.page.locator("#result")).to_contain_text("New year")
    expect(person.page.locator("#result")).to_contain_text("Tens · Friday 1 January")
    expect(person.page.locator('[data-part="next"] .button').first).to_be_attached()
    gold = person.page.locator("#result .button:not(.quiet)").filter(visible=True)
    expect(gold).to_have_text(["Today’s deal is ready"])

    person.page.reload()
    person.press(person.link("Your result for yesterday’s deal"))
    expect(person.button("Share")).to_be_visible()


def test_a_game_left_open_ends_at_the_deadline_by_itself(person, clock):
    person.page.clock.install()
    person.start()
    clock.set("2027-01-02T00:16")
    person.page.clock.fast_forward("12:16:00")
    person.sees("Time ran out")


def test_a_held_result_has_no_link_to_share(person):
    flash = Caller("flash")
    flash.start()
    flash.play(*flash.solution())
    person.log_in("flash").sees("held until")
    expect(person.button("Share")).to_be_hidden()


def test_a_void_is_shown_to_a_player_who_has_started(person, daily):
    person.start()
    daily.void_reason = "The deal leaked."
    daily.save()
    person.comes_back().sees("This day is void")
    person.resign()
    expect(person.page.locator("#result")).to_contain_text("The deal leaked.")


def test_a_game_whose_start_gets_no_reply_is_found_and_shown(person, server):
    ready_to_start(person)
    person.page.route(START, lambda route: route.fetch())
    server.looks.clear()
    person.press("Start")
    person.sees("Your clock may be running.")
    server.looks.set()
    expect(person.card("7H")).to_be_visible()
    assert GameSession.objects.count() == 1


def test_a_failing_server_is_not_called_offline_and_the_message_clears(person):
    ready_to_start(person)
    person.page.route("**/api/**", bad_gateway)
    person.press("Start")
    person.sees("The server is having trouble.")
    expect(person.button("Start")).to_be_enabled()
    person.page.unroute("**/api/**")
    person.sees("Your game has not begun")
    person.comes_back()
    expect(person.page.get_by_role("alert")).to_be_empty()

    person.page.route("**/api/**", bad_gateway)
    person.page.reload()
    expect(person.page.get_by_role("heading", level=2)).to_have_accessible_name(
        "The server is having trouble"
    )


def test_start_while_offline_says_so_until_the_network_is_back(person):
    ready_to_start(person)
    person.context.set_offline(True)
    person.press("Start")
    person.sees("You are offline")
    person.context.set_offline(False)
    expect(person.button("Start")).to_be_enabled()
    expect(person.page.get_by_role("alert")).to_be_empty()
    assert not GameSession.objects.exists()


def test_word_of_an_outage_ends_with_it(person, server):
    ready_to_start(person)
    server.stop()
    person.comes_back().sees("The server cannot be reached")
    server.start()
    expect(person.button("Start")).to_be_visible()
    expect(person.page.get_by_text("cannot be reached")).to_be_hidden()


def test_a_slow_reload_shows_the_running_game_and_not_start(person):
    strangers_copy = person.page.request.get("/").text()
    person.start().play("pair 7H 3S")
    person.waits_until("!JSON.parse(localStorage['tens:1:guest:daily:tens']).queue.length")
    person.page.route(
        "/", lambda route: route.fulfill(body=strangers_copy, content_type="text/html")
    )
    person.page.route(LOOK, lambda route: None)
    person.page.reload()
    assert not person.button("Start").is_visible()
    expect(person.card("2S")).to_be_visible()


def test_with_cookies_blocked_start_says_so_and_practice_works(person, server):
    server.sets_cookies = False
    person.visit("/").press("Start")
    person.sees("Ranked play needs cookies")
    person.press(person.link("Practice Tens"))
    person.sees("Practice")
    assert None not in person.board()


def test_a_hint_asked_for_while_cut_off_is_shown(person):
    person.start().board()
    person.context.set_offline(True)
    person.press("Hint")
    person.sees("Pair the 5 of clubs and 5 of hearts.")


def test_the_offline_page_opens_what_was_asked_for_once_the_server_is_back(new_person, server):
    person = new_person(service_workers="allow").visit("/play/")
    person.waits_for_offline_copy()
    server.stop()
    person.visit("/privacy/").sees("This page needs a connection")
    server.start()
    expect(person.page.get_by_role("heading", level=1)).to_have_text("Privacy")


def test_the_lesson_has_a_link_after_the_first_game(person):
    person.visit("/offline/").page.evaluate("localStorage['tens:1:device:has-played'] = true")
    person.visit("/").press("Menu")
    person.press(person.link("Learn to play"))
    person.sees("Tap the 7, then the 3.")


def test_a_replay_leads_back_to_its_result_or_the_statistics(person, clock):
    alice = Caller("alice")
    daily = alice.win(clock)["id"]
    alice.start(deck=DECK)
    practice = alice.play(solution()[0], "resign")["id"]
    person.log_in("alice")
    ways_back = {daily: f"/results/{daily}/", practice: "/statistics/tens/?mode=practice"}
    for game, way_back in ways_back.items():
        person.visit(f"/results/{game}/replay/").sees("The deal.")
        person.press(person.link("Exit"))
        expect(person.page).to_have_url(way_back)
