"""The large-print deck, the hidden clock, and the guard against early parks."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from games.models import GameSession
from tests.boards import DECK, solution
from tests.browser.driver import deal_link
from tests.browser.layout import FAULTS, TOO_WIDE
from tests.browser.test_large_text import text_size
from tests.browser.test_races import racing
from tests.browser.test_records import deals
from tests.browser.test_small_screens import on_each, piles
from tests.callers import Caller
from tests.hosting import Hall
from tests.sprinting import sprint
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
SCREENS = [(320, 568), (568, 320), (1440, 900)]
A_TIME = re.compile(r"\d:\d\d\.\d\d")
NUMERALS = """() => [...document.querySelectorAll(".layout .card:not([data-suit='']) b")].map(
    (rank) => {
        const text = new Range();
        text.selectNodeContents(rank);
        const spare = rank.parentElement.offsetWidth - text.getBoundingClientRect().width;
        return { size: parseFloat(getComputedStyle(rank).fontSize), spare };
    })"""
# A deal link would set no record anyway.
SWAP = """(deck) => {
    const key = "tens:1:guest:practice:tens";
    const swapped = { id: crypto.randomUUID(), deck };
    localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), ...swapped });
    dispatchEvent(new Event("storage"));
}"""


def switch(person, label, menu="Menu"):
    person.press(menu)
    person.page.get_by_label(label).click()
    person.page.keyboard.press("Escape")


def sizes(person):
    return [
        (piles(person)[-1]["width"], max(each["size"] for each in person.page.evaluate(NUMERALS)))
        for _ in on_each(person, SCREENS)
    ]


def holds_in_large_print(person):
    usual = sizes(person)
    switch(person, "Large-print deck")
    text_size(person, 200)
    for size, (width, numeral) in zip(on_each(person, SCREENS), usual, strict=True):
        numerals = person.page.evaluate(NUMERALS)
        assert piles(person)[-1]["width"] >= width, size
        assert max(each["size"] for each in numerals) > 1.2 * numeral, size
        assert min(each["spare"] for each in numerals) > 0, size
        assert person.page.evaluate(FAULTS) + person.page.evaluate(TOO_WIDE) == [], size


@pytest.mark.parametrize("variant", VARIANTS)
def test_large_print_and_large_text_fit_every_game(person, variant):
    person.visit(deal_link(variant=variant)).board()
    holds_in_large_print(person)


def test_they_fit_a_sprint(person):
    person.start("/sprint/").board()
    holds_in_large_print(person)


def test_they_fit_a_puzzle(person):
    person.visit("/puzzles/play/").board()
    expect(person.page.locator(".pile .card b").first).not_to_be_empty()
    holds_in_large_print(person)


def test_they_fit_a_race_whose_result_can_hide_the_time(person, clock):
    switch(person.visit(deal_link()), "Show the clock")
    racing(person, clock, Caller("ann"), Caller("ben"))
    person.board()
    holds_in_large_print(person)
    person.resign()
    expect(person.button("Show the time")).to_be_visible()
    assert not A_TIME.search(person.page.inner_text("main"))
    person.press("Show the time")
    person.sees(A_TIME)


def test_they_fit_a_hosted_room_whose_result_can_hide_the_time(person, clock):
    host = Caller("host")
    hall = Hall.open(clock, host)
    hall.guests("Dot", "Eve")
    switch(person.visit(f"/rooms/{hall.id}/"), "Show the clock")
    person.press("Join")
    person.sees("You are in")
    hall.heat()
    expect(person.page.locator(".pile .card b").last).not_to_be_empty()
    person.board()
    holds_in_large_print(person)
    person.resign()
    person.press("Show the time")
    person.sees("Cleared: 0")


def test_a_hidden_clock_keeps_the_time_behind_a_tap_for_each_game(person):
    switch(person.visit("/play/tens-out/"), "Show the clock")
    for ten in ("TC", "TD"):
        deals(person, ten, 65)
        expect(person.page.get_by_role("timer")).to_be_hidden()
        person.page.keyboard.press("b")
        expect(person.page.get_by_role("log")).to_contain_text("Cleared: 0.")
        person.play(f"single {ten}")
        person.sees("You won")
        assert not A_TIME.search(person.page.inner_text("main"))
        person.press("Show the time")
        person.sees(A_TIME)
        person.press("New deal")


def test_a_hidden_clock_keeps_a_dailys_time_off_its_result_and_the_days_screen(person, clock):
    ann, ben = Caller("ann"), Caller("ben")
    ben.post("leagues/join/", ann.post("leagues/", {"name": "Ours"}).json())
    ben.win(clock)
    switch(person.log_in("ann"), "Show the clock")
    person.visit("/").sees("has played")
    expect(person.page.get_by_label("Race against")).to_have_value("")
    ann.win(clock, seconds=70)
    person.visit("/").sees("Ours")
    assert not A_TIME.search(person.page.inner_text("main"))
    person.press("Show the time")
    person.sees(A_TIME)
    person.visit("/play/").sees("Result")
    assert not A_TIME.search(person.page.inner_text("main"))


def test_a_hidden_clock_shows_only_a_sprints_last_seconds_and_no_pace(person, clock):
    sprint(Caller("ann"), clock, 2)
    switch(person.log_in("ann").visit("/sprint/elevens/"), "Show the clock")
    person.sees("You are 1st of 1 today")
    person.page.keyboard.press("n")
    person.sees("Sprint, deal 1")
    timer, pace = person.page.locator(".clock"), person.page.locator("[data-text=pace]")
    expect(pace).to_contain_text("your best")
    expect(pace).to_be_hidden()
    expect(timer).to_be_hidden()
    person.page.keyboard.press("b")
    expect(person.page.get_by_role("log")).to_contain_text("Cleared: 0.")
    assert "Time:" not in person.page.get_by_role("log").text_content()

    clock.set(f"{GameSession.objects.get(finished_at=None).started_at:%F %T}")
    clock.advance(seconds=171)
    person.comes_back()
    expect(timer).to_be_visible()
    expect(timer).to_contain_text("0:0")


def test_the_guard_warns_once_and_its_game_sets_no_record(person):
    person.visit("/play/tens/").board()
    person.page.evaluate(SWAP, list(DECK))
    switch(person, "Guard against early parks", menu="Deal")
    person.card("KD").dblclick()
    person.sees("Too early")
    assert person.board() == list(DECK[:13])
    person.page.wait_for_timeout(600)
    person.play("park KD")
    expect(person.page.get_by_role("img", name="Parked: king")).to_be_visible()
    person.press("Undo")

    person.page.reload()
    person.play(*solution())
    person.sees("The guard warned you")
    wait_for(GameSession.objects.first, "the upload")
    assert person.page.request.get("/api/v1/me/records/tens/").json()["best_ms"] == {}


def test_there_is_no_guard_where_parking_digs_or_the_game_is_ranked(person):
    switch(person.visit(deal_link()), "Guard against early parks", menu="Deal")
    expect(person.visit("/play/tens-open/").page.locator("#guard")).to_have_count(0)
    person.start().play("park KD")
    expect(person.page.get_by_role("img", name="Parked: king")).to_be_visible()
