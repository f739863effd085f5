"""What the device keeps, through other tabs, other players and storage that misbehaves."""

import json

import pytest
from playwright.sync_api import expect

from games.models import Action, GameSession
from tests.boards import DECK, deck_starting
from tests.browser.driver import deal_link
from tests.callers import Caller
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
TWO_TENS_TO_WIN = deck_starting("TC TD JD JH JS QC QD QH QS KC KD KH KS JC")


def store(person, key, value):
    person.page.evaluate("([k, v]) => localStorage.setItem(k, v)", [f"tens:1:{key}", value])


def resume(person, deck=DECK, variant="tens"):
    """Makes this the practice game in progress."""
    game = {"deck": deck, "moves": [], "times_ms": [], "elapsed_ms": 0}
    game["id"] = "00000000-0000-4000-8000-000000000000"
    store(person.visit("/play/"), f"guest:practice:{variant}", json.dumps(game))
    return person.visit(f"/play/{variant}/")


def statuses():
    return sorted(GameSession.objects.values_list("status", flat=True))


def test_a_practice_tab_takes_up_the_moves_made_in_another(person):
    other = resume(person).new_tab().visit("/play/tens/")
    other.play("pair 7H 3S")
    person.comes_back().has_cleared(2)


def test_a_stale_practice_tab_cannot_resign_a_game_that_another_has_won(person, server):
    server.fault = "refuse"
    resume(person, TWO_TENS_TO_WIN, "tens-out").play("single TC")
    other = person.new_tab().visit("/play/tens-out/")
    other.play("single TD")
    other.sees("You won")
    person.comes_back().press("Deal")
    person.press("New deal")
    server.fault = None
    person.visit("/play/")
    assert wait_for(statuses, "the upload") == ["won"]


def test_a_linked_deal_still_counts_after_another_link_is_opened(person):
    person.visit(deal_link(TWO_TENS_TO_WIN, "tens-out")).play("single TC")
    person.new_tab().visit(deal_link(DECK, "tens-out")).board()
    person.comes_back().play("single TD")
    wait_for(lambda: "won" in statuses(), "the win")


def test_a_tab_left_open_does_not_show_the_last_players_game(person):
    Caller("alice")
    person.log_in("alice").start()
    person.new_tab().log_out()
    person.comes_back()
    expect(person.button("Start")).to_be_visible()
    expect(person.page.locator("body")).not_to_contain_text("alice")


def test_a_guests_games_are_not_lost_to_an_accounts_idle_ones(person, server, clock):
    Caller("alice")
    clock.set("2026-12-31T12:00")
    person.log_in("alice").start()
    person.visit("/play/tens/").board()
    person.log_out()

    clock.set("2027-01-01T12:00")
    resume(person).play("pair 7H 3S")
    server.fault = "refuse"
    person.start().play("pair 7H 3S")
    person.sees("Reconnecting")
    person.visit("/accounts/login/")
    server.fault = None
    person.log_in("alice")
    wait_for(Action.objects.exists, "the guest's move")
    person.visit("/play/tens/").has_cleared(2)


def test_signing_up_from_a_result_leads_back_to_it(person):
    person.start("/daily/nines/").resign()
    person.press(person.page.locator("#result").get_by_role("link", name="Sign up"))
    person.sign_up("newcomer", path=None).sees("You are 1st of 1")


def test_a_damaged_save_is_passed_over(person):
    person.start()
    game = {"id": "x", "deck": DECK, "moves": [], "times_ms": [], "elapsed_ms": 0}
    for damage in ["{", "7", {}, game | {"deck": DECK[:9]}, game | {"queue": [None], "moves": [3]}]:
        person.visit("/play/")
        for key in ("daily:tens", "practice:tens"):
            store(person, f"guest:{key}", damage if isinstance(damage, str) else json.dumps(damage))
        assert None not in person.visit("/play/tens/").board()
        expect(person.visit("/").card("7H")).to_be_visible()


@pytest.mark.parametrize(
    "breakage",
    [
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
    ],
    ids=["full", "blocked"],
)
def test_games_are_played_and_counted_without_storage(person, breakage):
    person.page.add_init_script(breakage)
    person.start().play("pair 7H 3S")
    assert "2S" in person.board()
    person.visit(deal_link(TWO_TENS_TO_WIN, "tens-out")).play("single TC")
    person.comes_back().play("single TD")
    wait_for(lambda: "won" in statuses(), "the upload")
