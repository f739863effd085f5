"""A page that came from a cache, or before the last move, catches up by itself."""

import pytest
from playwright.sync_api import expect

from games.engine.patterns import patterns_among
from games.engine.variants import HEADLINE
from leaderboards.progress.models import Drill
from tests.callers import Caller

pytestmark = pytest.mark.storeless


def test_the_shelf_is_true_after_back(person, clock):
    alice = Caller("alice")
    person.log_in("alice").visit("/play/").sees("Pair cards")
    person.visit("/privacy/")
    alice.win(clock)
    person.page.go_back()
    person.sees("Won in")


def test_the_shelf_turns_to_the_new_day_at_midnight(person, clock):
    Caller("alice").win(clock)
    person.page.clock.install(time=clock.now)
    person.log_in("alice").visit("/play/").sees("Won in")
    clock.set("2027-01-02T00:01")
    person.page.clock.fast_forward("12:01:00")
    expect(person.page.get_by_text("Won in")).to_have_count(0)


def test_the_offline_copy_of_the_shelf_catches_up_and_knows_who_is_logged_in(person, clock):
    Caller("alice").win(clock)
    copy = Caller().client.get("/play/", headers={"X-Offline-Copy": "open"}).text
    person.page.route("/play/", lambda route: route.fulfill(body=copy, content_type="text/html"))
    person.visit("/play/").press("Menu")
    expect(person.link("Sign up")).to_be_visible()
    expect(person.link("Account")).to_be_hidden()

    person.log_in("alice").visit("/play/").sees("Won in")
    person.press("Menu")
    expect(person.link("Account")).to_be_visible()
    expect(person.link("Sign up")).to_be_hidden()


@pytest.mark.parametrize(
    ("path", "text"), [("/statistics/", "You won 0 of 1"), ("/play/", "Cleared 0")]
)
def test_a_page_shows_the_last_move_that_it_has_just_sent(person, server, path, text):
    person.start()
    server.fault = "refuse"
    person.resign()
    person.sees("Not saved yet")
    # A live page would otherwise come right at its next regular look.
    person.page.add_init_script("window.setInterval = () => 0")
    person.visit(path)
    assert not person.page.get_by_text(text).is_visible()
    server.fault = None
    person.sees(text)


def test_a_drill_finished_offline_is_counted_later(person):
    person.visit("/coaching/tens/drill/37/")
    person.context.set_offline(True)
    person.press("Start")
    for number in range(1, 11):
        person.sees(f"Board {number} of 10")
        board = person.board()
        [pattern] = patterns_among(HEADLINE, board)
        for rank in pattern:
            card = next(card for card in board if card[0] == rank)
            board.remove(card)
            person.press(person.card(card))
    person.sees("This drill is kept on this device")

    later = person.new_tab()
    person.page.close()
    person.context.set_offline(False)
    later.visit("/coaching/").sees("in your drill")
    assert Drill.objects.get().pattern == "37"
