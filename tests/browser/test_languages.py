"""Playing in other languages. Controls are found by what they do, since their names differ."""

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.models import GameSession
from tests.boards import solution
from tests.browser import layout
from tests.browser.driver import PHONE
from tests.callers import PASSWORD
from tests.hosting import Hall
from tests.languages import tour
from tests.languages.english import english_on
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}


def english(person):
    return english_on(person.page.content())


def tap(person, selector):
    person.press(person.page.locator(selector).filter(visible=True).first)


def win(person, game, clock):
    for move in solution(game.deck, game.variant):
        clock.advance(seconds=1)
        for rank, suit in move.split()[1:]:
            tap(person, f'.pile:has([data-rank="{rank}"][data-suit="{suit}"])')


def choose(person, selector):
    tap(person, "[popovertarget=menu]")
    tap(person, "[popovertarget=languages]")
    with person.page.expect_navigation():
        tap(person, f"#languages {selector}")


@pytest.mark.parametrize(("locale", "name"), [("ja-JP", "さくら"), ("ar-EG", "ليلى")])
def test_a_guest_wins_signs_up_and_joins_a_room_and_meets_no_english(
    new_person, clock, locale, name
):
    person = new_person(NARROW, locale=locale).visit("/")
    page = person.page
    expect(page.locator('[data-do="start"]')).to_be_visible()
    met = english(person)
    tap(person, '[data-do="start"]')
    expect(page.locator(".pile .card b").last).not_to_be_empty()
    assert page.evaluate(layout.FAULTS) == []
    win(person, GameSession.objects.get(), clock)
    expect(page.locator("#result .strip > *").first).to_be_visible()
    assert GameSession.objects.get().status == "won"
    met += english(person)

    with page.expect_navigation():
        tap(person, '#result a[href^="/accounts/signup/"]')
    for password in ("123", PASSWORD):
        met += english(person)
        page.fill("[name=username]", name)
        for field in ("password1", "password2"):
            page.fill(f"[name={field}]", password)
        with page.expect_navigation():
            page.press("[name=password2]", "Enter")
    person.visit("/leaderboard/").sees(name)
    met += english(person)

    hall = Hall.open(clock, teams=["Red", "Blue"])
    met += english(person.visit(f"/go/{hall.code}"))
    tap(person, "#joining button")
    wait_for(lambda: hall.table(), "the seat")
    expect(page.locator("#joining")).to_be_hidden()
    met += english(person)
    hall.do(hall.host, "start")
    clock.advance(seconds=5)
    expect(page.locator(".pile .card b").last).not_to_be_empty()
    assert met + english(person) == []


def test_the_chooser_changes_the_language_and_the_offline_copy(new_person, server):
    person = new_person(locale="de-DE", service_workers="allow").visit("/play/tens/")
    root = person.page.locator("html")
    expect(root).to_have_attribute("lang", "de")
    choose(person, "[lang=ja]")
    expect(root).to_have_attribute("lang", "ja")
    person.waits_until("navigator.serviceWorker.controller?.scriptURL.endsWith('=ja')")
    server.stop()

    person.visit("/play/elevens/")
    expect(person.page.locator(".pile .card b").last).not_to_be_empty()
    assert english(person) == []
    tap(person, "[popovertarget=menu]")
    tap(person, "[popovertarget=languages]")
    tap(person, "#languages [lang=fr]")
    expect(person.page.locator("#languages p")).not_to_be_empty()
    server.start()
    with person.page.expect_navigation():
        tap(person, "#languages button:not([lang])")
    expect(root).to_have_attribute("lang", "de")


def test_every_page_fits_a_small_phone_in_german_and_arabic(new_person, server, clock, settings):
    settings.RATE_LIMITS, faults = False, []
    visitors = tour.furnish(clock)
    # A result's preview is in the language of whoever played it.
    Player.objects.update(seen_language="ar")
    for visitor, pages in visitors.items():
        cookies = [
            {"name": name, "value": cookie.value, "url": server.url}
            for name, cookie in visitor.client.cookies.items()
        ]
        for locale in ("de", "ar"):
            person = new_person(NARROW, locale=locale)
            person.context.add_cookies(cookies)
            for path in pages:
                found = person.visit(path).page.evaluate(layout.TOO_WIDE)
                found += english(person) if locale == "ar" else []
                faults += [f"{path} in {locale}: {fault}" for fault in found]
            person.page.goto("about:blank")
    assert not faults, "\n".join(faults)
