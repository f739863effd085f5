"""The header's words, and the chooser of games."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import deal_link
from tests.browser.layout import FAULTS, TOO_WIDE
from tests.browser.test_large_text import text_size
from tests.browser.test_small_screens import on_each

pytestmark = pytest.mark.storeless
WORDS = ".masthead > nav span:not(.icon)"
UNREADABLE = """(words) => words.filter((word) => {
    const box = word.getBoundingClientRect();
    const room = word.parentElement.getBoundingClientRect();
    const inside = box.left >= room.left - 0.5 && box.right <= room.right + 0.5
        && box.bottom <= room.bottom + 0.5 && box.right <= document.documentElement.clientWidth;
    return !inside || box.width < 20 || word.scrollWidth > box.width + 1;
}).map((word) => word.textContent)"""


def test_navigation_has_words_on_the_smallest_phone_in_a_long_language_and_large_text(phone):
    phone.visit(deal_link()).board()
    words = phone.page.locator(WORDS)
    expect(words).to_have_text(["Today", "Leaderboard", "Records", "Menu"])
    longer = ["Aujourd’hui", "Таблица лидеров", "Bestleistungen", "Menü"]
    for percent, labels in [(100, words.all_inner_texts()), (100, longer), (200, longer)]:
        text_size(phone, percent)
        words.evaluate_all("(all, to) => all.forEach((w, n) => (w.textContent = to[n]))", labels)
        for size in on_each(phone, [(320, 568), (568, 320)]):
            faults = phone.page.evaluate(FAULTS) + phone.page.evaluate(TOO_WIDE)
            assert faults + words.evaluate_all(UNREADABLE) == [], (percent, size)


def test_the_chooser_works_by_keyboard_with_no_scripts(new_person):
    person = new_person(java_script_enabled=False).visit("/rules/tens-out-clear/")
    expect(person.link("Nines")).to_be_hidden()
    person.button("Game: Tens Out, clear all").focus()
    for key in ("Enter", "Escape", "Enter", "Tab", "Enter"):
        person.page.keyboard.press(key)
    expect(person.page).to_have_url("/rules/nines/")
    person.press(person.link("Leaderboard"))
    expect(person.button("Game: Nines")).to_be_visible()
