"""What a phone has little room for is still in reach."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import SIDEWAYS
from tests.callers import Caller

pytestmark = pytest.mark.storeless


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
