"""No practice game is dropped, or counted as a loss, without the player's say."""

import json

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.models import GameSession
from tests.boards import DECK
from tests.browser.driver import deal_link
from tests.browser.test_practice import QUICK_WIN
from tests.browser.test_saved_games import TWO_TENS_TO_WIN, resume, statuses, store
from tests.callers import Caller
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
ANOTHER_DECK = DECK[:13] + DECK[:12:-1]


def counted(person):
    person.waits_until("!Object.keys(localStorage).some((key) => key.includes(':upload:'))")
    return statuses()


def saved_game(number, *moves):
    game = {"deck": DECK, "moves": moves, "times_ms": [1] * len(moves), "elapsed_ms": 1}
    return game | {"id": f"00000000-0000-4000-8000-00000000000{number}"}


def test_each_archive_day_resumes(person):
    person.visit(deal_link()).play("pair 7H 3S")
    person.visit(deal_link(ANOTHER_DECK)).play("pair 7H 3S", "pair 5H 5C")
    person.visit(deal_link()).has_cleared(2)
    person.visit(deal_link(ANOTHER_DECK)).has_cleared(4)
    assert counted(person) == []


def test_a_linked_game_saved_by_the_first_release_resumes(person):
    store(person.visit("/offline/"), "guest:linked:tens", json.dumps(saved_game(1, "pair 3S 7H")))
    person.visit(deal_link(ANOTHER_DECK)).board()
    person.visit(deal_link()).has_cleared(2)


def test_a_game_won_in_one_of_two_tabs_is_one_win(person):
    link = deal_link(TWO_TENS_TO_WIN, "tens-out")
    person.visit(link).play("single TC")
    other = person.new_tab().visit(link)
    other.play("single TD")
    person.sees("That game ended in another tab.")
    other.comes_back().sees("You won")
    person.comes_back().press("Deal")
    person.press("New deal")
    assert counted(person) == ["won"]


@pytest.mark.parametrize("way_out", ["Restart", "New deal"])
def test_leaving_a_game_asks_first_unless_no_card_has_moved(person, way_out):
    def leave():
        person.press("Deal")
        person.press(way_out)

    resume(person).press("Hint")
    leave()
    expect(person.page.get_by_role("timer")).not_to_contain_text("+15 s")
    assert counted(person) == []

    resume(person).play("pair 7H 3S")
    leave()
    person.sees("It counts as played and not won.")
    person.press("Keep playing")
    person.has_cleared(2)
    leave()
    person.press("Yes, give up")
    person.has_cleared(0)
    assert counted(person) == ["ended"]


def test_at_log_in_the_guests_game_and_the_accounts_are_both_kept(person):
    alice = Caller("alice").player
    person.visit("/offline/")
    store(person, f"{alice.pk}:practice:tens", json.dumps(saved_game(1, "pair 3S 7H")))
    store(person, "guest:practice:tens", json.dumps(saved_game(2, "pair 3S 7H", "pair 5C 5H")))
    person.log_in("alice").visit("/play/tens/").sees("You have another unfinished game")
    for cleared in (4, 2):
        person.press("Deal")
        person.press("Switch to your other game")
        person.has_cleared(cleared)
    assert counted(person) == []


def test_two_tabs_that_reconnect_at_once_make_one_guest_with_one_win(new_person, server):
    person = new_person(service_workers="allow").visit("/rules/tens/")
    person.waits_for_offline_copy()
    server.stop()
    person.visit(QUICK_WIN).play("single TC")
    other = person.new_tab().visit("/play/")
    assert person.context.cookies() == []

    server.looks.clear()
    server.start()
    for tab in (person, other):
        tab.page.evaluate("dispatchEvent(new Event('online'))")
    # Each tab has now either asked for cookies or is waiting for the other to.
    queued = "async () => (await navigator.locks.query()).pending.length"
    wait_for(lambda: server.looks_begun + other.page.evaluate(queued) >= 2, "both tabs")
    server.looks.set()
    assert counted(person) == ["won"]
    assert server.looks_begun == 1
    assert Player.objects.count() == 1
    assert person.page.request.get(f"/api/v1/sessions/{GameSession.objects.get().id}/").ok


def test_an_upload_refused_for_good_is_told_once_and_not_sent_again(person, server):
    game = saved_game(1, "pair 2H 7H", "resign") | {"variant": "tens", "finished_at": 4e12}
    store(person.visit("/offline/"), f"guest:upload:{game['id']}", json.dumps(game))
    person.visit("/play/tens/").sees("The server refused a finished game")
    person.visit("/play/tens/").board()
    expect(person.page.locator(".note")).not_to_contain_text("refused")
    assert counted(person) == []
    assert server.moves_requests == 1
