"""What a phone has little room for is still in reach."""

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from tests.browser.driver import SIDEWAYS, deal_link
from tests.browser.layout import FAULTS, PHONES
from tests.callers import Caller

pytestmark = pytest.mark.storeless
PILES = "piles => piles.map((pile) => pile.getBoundingClientRect().toJSON())"


def on_each(person, sizes=PHONES):
    for width, height in sizes:
        person.page.set_viewport_size({"width": width, "height": height})
        yield width, height


def faults(person):
    return {size: found for size in on_each(person) if (found := person.page.evaluate(FAULTS))}


def piles(person):
    return person.page.locator(".pile").evaluate_all(PILES)


def test_every_variant_fits_every_phone_with_its_piles_in_order(phone):
    for variant in VARIANTS:
        phone.visit(deal_link(variant=variant)).board()
        assert faults(phone) == {}, variant


def test_the_lesson_the_replay_and_a_daily_with_a_ghost_fit_every_phone(phone, clock):
    game = Caller("W" * 24).win(clock)
    phone.visit("/learn/").sees("Pair cards")
    assert faults(phone) == {}

    phone.visit("/").page.get_by_label("Race against").select_option(index=1)
    phone.press("Start")
    phone.sees("has cleared")
    assert faults(phone) == {}

    phone.log_in("W" * 24).visit(f"/results/{game['id']}/replay/").sees("The deal.")
    phone.press("Step")
    assert faults(phone) == {}


def test_an_archive_days_heading_keeps_clear_of_the_count(phone):
    phone.visit(f"{deal_link()}&day=2026-09-30").sees("30 September")
    assert faults(phone) == {}
    phone.page.set_viewport_size({"width": 390, "height": 844})
    day = phone.page.locator(".hud").get_by_text("30 September")
    assert day.evaluate("day => day.scrollWidth <= day.clientWidth")


def test_cards_are_large_and_upright_they_lie_by_the_thumb(phone):
    least_widths = {(320, 568): 56, (375, 667): 72, (390, 844): 86, (568, 320): 58, (844, 390): 84}
    for variant in ("tens", "tens-out", "nines", "thirteens"):
        phone.visit(deal_link(variant=variant)).board()
        for width, height in on_each(phone, least_widths):
            last = piles(phone)[-1]
            assert last["width"] >= least_widths[width, height], variant
            # Only the note and the tools lie below.
            assert height - last["bottom"] < 135, variant


def test_up_and_down_go_to_the_pile_that_is_seen_there_as_the_phone_turns(phone):
    for variant in ("tens", "thirteens"):
        phone.visit(deal_link(variant=variant)).board()
        for size in on_each(phone, [(320, 568), (390, 844), (667, 375)]):
            boxes = piles(phone)
            above, below = [n for n, box in enumerate(boxes) if box["x"] == boxes[0]["x"]][:2]
            phone.page.locator(".pile").nth(above).focus()
            for key, pile in (("ArrowDown", below), ("ArrowUp", above)):
                phone.page.keyboard.press(key)
                expect(phone.page.locator(".pile").nth(pile), f"{size}").to_be_focused()


def test_no_panel_or_menu_has_to_be_scrolled(phone):
    def check(selector):
        box = phone.page.locator(selector)
        expect(box).to_be_visible()
        for size in on_each(phone):
            assert box.evaluate("box => box.scrollHeight - box.clientHeight") == 0, (selector, size)

    phone.visit("/daily/tens-out-clear/")
    check("#intro")
    phone.start().resign()
    phone.sees("You would be 1st")
    check("#result")
    phone.sign_up("alice").sees("You are 1st")
    check("#result")
    phone.press("Menu")
    check("#menu")


def test_a_daily_shows_the_price_of_help_without_a_keyboard(phone):
    phone.start()
    expect(phone.button("Undo").last).to_have_text("Undo +5 s")
    expect(phone.button("Hint")).to_have_text("Hint +15 s")


def test_a_long_title_and_void_notice_leave_the_whole_invitation_on_screen(phone, daily):
    daily.title, daily.void_reason = "A long title " * 4, "The deal leaked. " * 5
    daily.save()
    phone.visit("/").sees("The deal leaked.")
    expect(phone.page.get_by_text("You have one try")).to_be_in_viewport(ratio=1)


def test_sideways_the_replay_and_the_menu_fit(new_person, clock):
    game = Caller("alice").win(clock)
    person = new_person(SIDEWAYS).log_in("alice").visit(f"/results/{game['id']}/replay/")
    person.sees("The deal.")
    scrubber = person.page.get_by_role("slider")
    at_first = scrubber.bounding_box()
    person.press("Step")
    expect(person.page.locator(".note p")).not_to_contain_text("The deal.")
    expect(person.page.locator(".note p")).to_be_in_viewport(ratio=1)
    assert scrubber.bounding_box() == at_first

    person.press("Menu")
    for last in (person.link("Privacy"), person.page.get_by_label("Letter and number keys")):
        expect(last).to_be_in_viewport(ratio=1)
