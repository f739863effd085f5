import re

import pytest
from playwright.sync_api import expect

from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS
from tests.boards import DECK, deck_starting, first_seed, solution
from tests.browser.driver import deal_link

pytestmark = pytest.mark.storeless
KINGS = deck_starting("KC KD KH KS 2C 2D 2H 3C 3D 3H QC QD JC 4C 5D 9H AS")


def touch(person):
    session = person.context.new_cdp_session(person.page)
    return lambda kind, *points: session.send(
        "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
    )


def test_a_game_is_won_by_dragging(person):
    person.visit(deal_link())
    for move in solution():
        first, *other = move.split()[1:]
        target = person.card(other[0]) if other else person.page.locator(".reserve")
        person.card(first).drag_to(target)
    person.sees("You won")


def test_a_daily_is_won_by_keyboard_alone(person):
    keys = person.visit("/").page.keyboard
    expect(person.button("Start")).to_be_enabled()
    while person.page.evaluate("document.activeElement.textContent") != "Start":
        keys.press("Tab")
    keys.press("Enter")

    expect(person.card("5H")).to_be_focused()
    person.board()
    for key in ["Enter", "ArrowDown", "ArrowRight", "Enter"]:
        keys.press(key)
    person.has_cleared(2)
    while ranks := next_ranks(person.board()):
        keys.type(ranks)
    person.sees("You won")


def next_ranks(board):
    ranks = [card[0] for card in board if card]
    for plan in ["A9", "28", "37", "46", "55", "TTTT", "JJJJ", "QQQQ", "KKKK"]:
        if all(ranks.count(rank) >= plan.count(rank) for rank in plan):
            return plan.lower()
    return None


def test_a_screen_reader_hears_moves_deals_and_the_board(person):
    keys = person.visit(deal_link()).page.keyboard
    log = person.page.get_by_role("log")
    keys.type("73")
    expect(log).to_contain_text("Paired 3 of spades and 7 of hearts.")
    expect(log).to_contain_text("Dealt 2 of spades and 3 of diamonds.")
    keys.type("kb")
    expect(log).to_contain_text("Row 1: 5 of hearts, 2 of spades, 8 of diamonds")
    expect(log).to_contain_text("Cards in the talon: 37. Parked: king of diamonds. Cleared: 2.")
    keys.type("?")
    expect(person.page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_a_wrong_pair_says_why(phone):
    phone.visit(deal_link()).play("pair 7H 6S")
    phone.sees("7 + 6 is 13, not 10.")
    assert phone.board() == list(DECK[:13])


def test_a_tap_has_its_answer_before_the_next_frame(person, server):
    person.start().board()
    server.gate.clear()
    left = person.page.evaluate("""() => {
        for (const pile of [1, 9]) document.querySelectorAll(".pile")[pile].click();
        return document.querySelector('[data-text="cleared"]').textContent;
    }""")
    assert left == "2"


def test_one_undo_restores_a_set_and_redo_deals_the_same_cards(phone):
    phone.visit(deal_link(KINGS)).play("park KC", "park KD", "park KH")
    before = phone.board()
    phone.play("park KS")
    after = phone.board()
    assert after[:4] == ["4C", "5D", "9H", "AS"]

    phone.press("Undo")
    assert phone.board() == before
    expect(phone.page.get_by_role("img", name="Parked: king")).to_have_count(3)
    expect(phone.page.locator(".talon")).to_contain_text("39")
    phone.press("Redo")
    assert phone.board() == after


def test_three_quick_taps_on_a_jack_are_one_move(phone):
    phone.page.clock.install()
    deck = deck_starting("JC 2C 2D 2H 3C 3D 3H 4C 4D QC KC")
    jack = phone.visit(deal_link(deck, "elevens")).centre("JC")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000") + 60)
    for _ in range(3):
        phone.page.touchscreen.tap(**jack)
        phone.page.clock.run_for(250)
    assert phone.board()[0] == "QC"

    phone.page.clock.run_for(250)
    phone.page.touchscreen.tap(**jack)
    expect(phone.card("KC")).to_be_visible()


def test_a_touch_drag_pairs_without_scrolling_and_a_cancelled_touch_does_nothing(phone):
    finger = touch(phone.visit(deal_link()))
    finger("Start", phone.centre("KD"))
    finger("Cancel")
    for ending in ("Cancel", "End"):
        assert phone.board() == list(DECK[:13])
        finger("Start", phone.centre("3S"))
        finger("Move", phone.centre("7H"))
        finger(ending)
    phone.has_cleared(2)
    assert phone.page.evaluate("[scrollY, visualViewport.offsetTop]") == [0, 0]


@pytest.mark.parametrize("variant", ["tens-out", "tens-out-clear"])
def test_games_with_singles_and_sweeps_are_won_by_tapping(phone, variant):
    deck = deck_from_seed(first_seed(variant, winnable=True))
    phone.visit(deal_link(deck, variant)).play(*solution(deck, variant))
    phone.sees("You won")


def test_on_a_desktop_every_table_fits_the_screen_in_its_own_layout(person):
    for variant in VARIANTS.values():
        assert len(person.visit(f"/play/{variant.id}/").board()) == variant.piles
        facts = person.page.evaluate("""() => {
            const box = (element) => element.getBoundingClientRect();
            const room = box(document.querySelector(".surface"));
            const parts = [...document.querySelectorAll(".pile, .slot, .talon")]
                .filter((part) => part.checkVisibility()).map(box);
            const piles = [...document.querySelectorAll(".pile")].map(box);
            const { scrollWidth, scrollHeight } = document.documentElement;
            return {
                scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
                inside: parts.every((part) => part.left > room.left - 2 && part.top > room.top - 2
                    && part.right < room.right + 2 && part.bottom < room.bottom + 2),
                columns: new Set(piles.map((pile) => pile.left)).size,
                roomy: piles[0].width >= 44,
            };
        }""")
        wanted = {"scrolls": False, "inside": True, "columns": variant.columns, "roomy": True}
        assert facts == wanted, variant.id


@pytest.mark.parametrize(("motion", "animates"), [("reduce", False), ("no-preference", True)])
def test_animations_respect_reduced_motion(new_person, motion, animates):
    person = new_person(reduced_motion=motion).visit(deal_link())
    running = person.page.evaluate("""() => {
        for (const pile of [1, 9]) document.querySelectorAll(".pile")[pile].click();
        return document.getAnimations().length;
    }""")
    assert bool(running) == animates


def test_preferences_last_and_sound_is_off_until_asked_for(person):
    person.page.add_init_script("""
        window.notes = 0;
        OscillatorNode.prototype.start = () => window.notes++;
        OscillatorNode.prototype.stop = () => {};""")
    colour = "card => getComputedStyle(card.firstChild).color"
    person.visit(deal_link()).play("pair 7H 3S")
    assert person.card("8D").evaluate(colour) == person.card("5H").evaluate(colour)
    assert person.page.evaluate("notes") == 0

    person.press("Menu")
    for label in ("Four-colour deck", "Sounds", "Dark"):
        person.page.get_by_label(label).check()
    person.page.reload()
    assert person.card("8D").evaluate(colour) != person.card("5H").evaluate(colour)
    expect(person.page.locator("html")).to_have_css("color-scheme", re.compile("^dark"))
    person.play("pair 5H 5C")
    assert person.page.evaluate("notes") > 0


def test_the_way_out_of_a_stuck_game_is_free_to_see_and_keeps_the_focus(person):
    pairs = ["pair 7H 3S", "pair 5H 5C", "pair 8D 2H", "pair AC 9D"]
    person.visit(deal_link()).play("park KD", *pairs, "park KC", "park KH")
    person.sees("You parked a king too early.")
    person.page.keyboard.type("h")
    expect(person.page.get_by_role("timer")).not_to_contain_text("+15 s")
    person.button("Undo to there").press("Enter")
    expect(person.page.locator(".pile:focus")).to_have_count(1)
