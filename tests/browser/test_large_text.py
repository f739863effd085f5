"""Long names and large text fit a phone, and take no room from the cards."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import deal_link
from tests.browser.layout import FAULTS, TOO_WIDE
from tests.browser.test_small_screens import on_each, piles
from tests.callers import Caller
from tests.organising import Cup
from tests.racing import rated_race

pytestmark = pytest.mark.storeless
WIDE, WIDER = "W" * 24, "W" * 23 + "M"
NARROW = [(320, 568), (340, 700), (390, 844)]


def text_size(person, percent):
    """As a browser's own setting, which media queries follow too."""
    sizes = {"standard": 16 * percent // 100}
    session = person.context.new_cdp_session(person.page)
    session.send("Page.setFontSizes", {"fontSizes": sizes})
    person.waits_until(
        f"getComputedStyle(document.documentElement).fontSize === '{sizes['standard']}px'"
    )


def too_wide(person):
    return [
        (person.page.url, size, fault)
        for size in on_each(person, NARROW)
        for fault in person.page.evaluate(TOO_WIDE)
    ]


@pytest.mark.parametrize("variant", ["tens", "nines"])
def test_larger_text_never_shrinks_the_cards(phone, variant):
    screens = [*NARROW, (667, 375), (1440, 900)]
    phone.start(f"/daily/{variant}/").press("Hint")
    phone.sees("+15 s")
    usual = [piles(phone)[-1]["width"] for _ in on_each(phone, screens)]
    for percent in (150, 200):
        text_size(phone, percent)
        for size, width in zip(on_each(phone, screens), usual, strict=True):
            assert piles(phone)[-1]["width"] >= width, (percent, size)
            assert phone.page.evaluate(FAULTS) + phone.page.evaluate(TOO_WIDE) == [], size


@pytest.mark.parametrize("percent", [100, 200])
def test_no_page_scrolls_sideways_with_the_widest_names(phone, clock, percent):
    own, rival = Caller(WIDE), Caller(WIDER)
    league = own.post("leagues/", {"name": WIDE}).json()
    rival.post("leagues/join/", league)
    theirs = rival.win(clock)["id"]
    race = rated_race(clock, rival, own).settle().id
    cup = Cup(clock, own, name=WIDE, league=league["id"]).among(rival).play(1, **{WIDER: 20})
    phone.log_in(WIDE)
    text_size(phone, percent)

    phone.sees("has played")
    found = too_wide(phone)
    phone.press("Start")
    phone.resign()
    phone.sees("behind")
    expect(phone.page.locator(".league")).to_be_visible()
    found += too_wide(phone)
    phone.visit(deal_link())
    for opener in ("Menu", "Deal", "Resign"):
        phone.press(opener)
        found += too_wide(phone)
        phone.page.keyboard.press("Escape")
    for path in [
        *("/play/", "/rules/", "/leaderboard/", "/seasons/week/2027-01-01/tens/", "/statistics/"),
        *("/archive/", "/coaching/", "/leagues/", f"/leagues/{league['id']}/", "/accounts/"),
        *(f"/results/{theirs}/", f"/players/{WIDER}/", f"/races/{race}/result/", cup.url),
        *("/races/", "/races/ladder/", "/nowhere/", "/games/", "/sprint/tens/leaderboard/"),
    ]:
        found += too_wide(phone.visit(path))
    assert found == []


def test_standings_of_seven_rounds_stay_readable_and_keep_their_scroll(phone, clock):
    cup = Cup(clock, Caller("olga", is_staff=True, is_superuser=True), rounds=7, rounds_counted=7)
    cup.among(Caller("annabelle"), Caller("bob"))
    for number in range(1, 8):
        cup.start(cup.callers["annabelle"], number)
    cup.play(1, bob=20)
    phone.page.set_viewport_size({"width": 390, "height": 844})
    table = phone.visit(cup.url).page.get_by_role("region", name="Standings")
    name = table.get_by_text("annabelle")
    assert name.evaluate("name => name.getClientRects().length") == 1

    table.focus()
    scrolled = table.evaluate("box => (box.scrollLeft = 999, box.scrollLeft)")
    assert scrolled > 0
    expect(name).to_be_in_viewport(ratio=1)
    down = phone.page.evaluate("scrollY")
    Caller("cleo").submit(f"{cup.url}enter/")
    phone.comes_back().sees("cleo")
    assert table.evaluate("box => [box.scrollLeft, scrollY]") == [scrolled, down]
    expect(table).to_be_focused()
