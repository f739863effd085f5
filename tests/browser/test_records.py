"""Practice's choice of difficulty, and what its result says of records."""

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from games.grades import grade
from games.models import GameSession
from tests.boards import deck_starting
from tests.browser.driver import deal_link
from tests.browser.test_practice import QUICK_WIN, counted, saved_deck
from tests.browser.test_small_screens import on_each
from tests.callers import Caller
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
FACES = "JC JD JH JS QC QD QH QS KC KD KH KS"
# The page's own saved game is swapped for a deal that one tap wins, with time on its clock.
SWAP = """([deck, ms]) => {
    const key = Object.keys(localStorage).find((key) => key.includes(`:${
        document.cookie.match(/tens_account=(\\d+)/)?.[1] ?? "guest"}:practice:tens-out`));
    const swapped = { id: crypto.randomUUID(), deck, elapsed_ms: ms };
    localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), ...swapped });
    dispatchEvent(new Event("storage"));
}"""


def deals(person, ten, seconds):
    deck = deck_starting(f"{ten} {FACES}")
    person.board()
    person.page.evaluate(SWAP, [deck, seconds * 1000])
    return deck


def wins(person, ten, seconds):
    deals(person, ten, seconds)
    person.play(f"single {ten}")
    person.sees("You won")
    return person.page.locator("#records")


def opens(person):
    with person.page.expect_response("**/me/records/tens-out/"):
        person.visit("/play/tens-out/")
    person.waits_until("Object.keys(localStorage).some((key) => key.includes('records'))")
    return person


def test_a_difficulty_is_chosen_offline_and_remembered(new_person, server):
    def dealt():
        return grade(VARIANTS["tens"], saved_deck(person, "tens"))

    person = new_person(service_workers="allow").visit("/play/tens/")
    person.waits_for_offline_copy()
    server.stop()
    person.page.reload()
    person.press("Deal")
    for name in ("Easy", "Hard"):
        person.page.get_by_label(name).check()
        person.sees(f"{name} practice")
        assert dealt() == name.lower()
    person.page.reload()
    for _ in range(3):
        person.press("Deal")
        person.press("New deal")
        assert dealt() == "hard"


def test_open_tens_has_the_choice_too_offline_and_off_the_pages_thread(new_person, server):
    def dealt():
        return saved_deck(person, "tens-open")

    person = new_person(service_workers="allow").visit("/play/tens-open/")
    person.waits_for_offline_copy()
    server.stop()
    person.page.reload()
    person.press("Deal")
    for name in ("Hard", "Easy"):
        before = dealt()
        person.page.get_by_label(name).check()
        person.sees(f"{name} practice")
        assert dealt() != before
    assert len(person.page.workers) == 1
    before = dealt()
    person.page.reload()
    person.sees("Easy practice")
    assert dealt() == before
    person.press("Deal")
    person.press("New deal")
    wait_for(lambda: dealt() != before, "another deal")
    person.sees("Easy practice")

    # Even the first deal of a visit is of the chosen grade.
    person.visit("/play/tens/")
    person.page.evaluate("localStorage.removeItem('tens:1:guest:practice:tens-open')")
    person.visit("/play/tens-open/").sees("Easy practice")


def test_a_guest_is_told_of_a_best_offline_and_the_server_agrees(phone):
    opens(phone).context.set_offline(True)
    expect(wins(phone, "TC", 45)).to_contain_text("Your first win")
    phone.press("New deal")
    expect(wins(phone, "TD", 90)).to_contain_text("Your last win took 0:4")
    phone.press("New deal")
    expect(wins(phone, "TH", 21)).to_contain_text("A personal best, by 2")
    phone.sees("Faster than each of your last 2 wins.")
    panel = phone.page.locator("#result")
    for size in on_each(phone):
        assert panel.evaluate("box => box.scrollHeight - box.clientHeight") == 0, size

    phone.press("Restart")
    phone.play("single TH")
    phone.sees("sets no record")
    phone.context.set_offline(False)
    counted(4)
    phone.visit("/statistics/").sees("Best practice")
    expect(phone.page.locator(".figures dd").nth(1)).to_contain_text("0:2")


def test_a_linked_deal_sets_no_record_nor_does_one_rehearsed_by_its_link(person):
    person.visit(QUICK_WIN).play("single TC")
    person.sees("sets no record")
    deck = deals(opens(person), "TD", 30)
    person.new_tab().visit(deal_link(deck, "tens-out")).board()
    person.play("single TD")
    person.sees("sets no record")
    counted(2)
    assert not GameSession.objects.exclude(record_grade=None).exists()


def test_records_follow_a_player_to_another_device_and_not_to_the_next_player(new_person):
    Caller("alice")
    shared = opens(new_person().log_in("alice"))
    wins(shared, "TC", 20)
    counted(1)
    elsewhere = opens(new_person().log_in("alice"))
    expect(wins(elsewhere, "TD", 60)).to_contain_text("Your last win took 0:2")

    shared.log_out()
    expect(wins(opens(shared), "TH", 90)).to_have_text("Your first win, and the time to beat.")
