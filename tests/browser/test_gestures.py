"""What only a real page can show of a gesture. The rest is in tests/frontend/scripts."""

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from frontend.guide import GUIDES
from tests.boards import DECK, deck_starting
from tests.browser.driver import DESKTOP, PHONE, deal_link
from tests.browser.test_input import KINGS

pytestmark = pytest.mark.storeless


def drag(person, *points):
    mouse = person.page.mouse
    mouse.move(**points[0])
    mouse.down()
    for point in points[1:]:
        mouse.move(**point)
    mouse.up()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_a_tap_beside_the_menu_only_closes_it(new_person, device):
    person = new_person(device).visit(deal_link(KINGS))
    person.press("Menu")
    menu, king = person.page.locator(":popover-open"), person.card("KC")
    # The menu may cover most of a phone's table, so it is put out of the way.
    menu.evaluate("menu => { menu.style.maxHeight = '3rem' }")
    parked = person.page.get_by_role("img", name="Parked")

    person.press(king)
    expect(menu).to_have_count(0)
    expect(parked).to_have_count(0)
    person.press(king)
    expect(parked).to_have_count(1)


def test_a_tap_beside_the_menu_presses_no_button(person):
    person.visit(deal_link()).press("Menu")
    person.press("Hint")
    expect(person.page.locator(":popover-open")).to_have_count(0)
    expect(person.page.get_by_role("timer")).not_to_contain_text("+15 s")


def test_the_second_half_of_a_double_click_does_not_reach_the_card_behind(person):
    person.visit(deal_link()).board()
    king = person.centre("KD")
    person.press("Resign")
    person.button("Keep playing").evaluate(
        "(button, { x, y }) => Object.assign(button.style,"
        " { position: 'fixed', left: `${x - 20}px`, top: `${y - 20}px` })",
        king,
    )
    person.page.mouse.dblclick(**king)
    expect(person.page.get_by_role("dialog")).to_have_count(0)
    assert person.board() == list(DECK[:13])


def test_a_king_brought_back_stays_and_a_card_held_by_its_edge_pairs(person):
    king = person.visit(deal_link()).centre("KD")
    drag(person, king, king | {"y": king["y"] - 130}, king)
    assert person.board() == list(DECK[:13])

    three, seven = (person.card(card).bounding_box() for card in ("3S", "7H"))
    drag(
        person,
        {"x": three["x"] + 40, "y": three["y"] + 8},
        {"x": seven["x"] + 40, "y": seven["y"] - 6},
    )
    person.has_cleared(2)


def test_french_digits_pair_and_ctrl_z_undoes(person):
    person.visit(deal_link()).board()
    browser = person.context.new_cdp_session(person.page)
    for key, code in [("è", "Digit7"), ('"', "Digit3")]:
        browser.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    person.has_cleared(2)
    person.page.keyboard.press("Control+z")
    person.has_cleared(0)
    person.page.keyboard.press("Meta+Shift+z")
    person.has_cleared(2)


def test_enter_held_down_presses_once(person):
    person.visit(deal_link()).play("pair 7H 3S", "pair 5H 5C")
    person.button("Undo").focus()
    for _ in range(3):
        person.page.keyboard.down("Enter")
    person.has_cleared(2)


def test_resigning_by_keyboard_takes_the_focus_to_the_result(person):
    person.visit(deal_link()).button("Resign").press("Enter")
    person.button("Yes, resign").press("Enter")
    expect(person.page.locator("#result")).to_be_focused()


def test_a_dead_end_and_a_sweep_are_pointed_out(person):
    person.visit(deal_link()).board()
    person.page.keyboard.type("k735582a9")
    person.sees("You parked a king too early.")
    faces = deck_starting("TC JC JD JH JS QC QD QH QS KC KD KH KS")
    person.visit(deal_link(faces, "tens-out-clear")).play("single TC")
    person.sees("Tap one to sweep")


def test_dealt_cards_are_not_for_translating(person):
    person.visit(deal_link()).board()
    expect(person.page.locator('.pile .card[translate="no"]')).to_have_count(13)


# Copies the practice page's table twice, and gives each copy a board.
TWO_BOARDS = """async ([urls, markup, variant, deck]) => {
    const [{ Board }, { LocalGame, unplayed }] = await Promise.all(urls.map((url) => import(url)));
    const table = new DOMParser().parseFromString(markup, "text/html").querySelector(".game");
    const roots = ["first", "second"].map((id) => Object.assign(table.cloneNode(true), { id }));
    document.querySelector("main").replaceWith(...roots);
    window.deal = (board) => {
        const game = new LocalGame(variant, unplayed(deck));
        board.show(game);
        board.cover(null);
        return game;
    };
    window.newBoard = (place) => new Board(roots[place]);
    window.boards = [0, 1].map(newBoard);
    window.games = boards.map(deal);
}"""


def test_two_boards_share_a_page_and_one_is_dealt_again_destroyed_and_replaced(person):
    page = person.visit("/offline/").page
    urls = [static(f"tens/js/{name}.js") for name in ("board/board", "play/local-game")]
    markup = page.request.get("/play/tens/").text()
    page.evaluate(TWO_BOARDS, [urls, markup, GUIDES["tens"].table_row, DECK])
    cleared = expect(page.locator('[data-text="cleared"]'))
    first = page.locator("#first")

    def moves():
        return page.evaluate("games.map((game) => game.saved().moves)")

    page.keyboard.type("73")
    cleared.to_have_text(["0", "2"])
    first.locator(".pile").first.focus()
    page.keyboard.type("7355")
    first.get_by_role("button", name="Undo").press("Enter")
    assert moves() == [["pair 3S 7H", "pair 5C 5H", "undo"], ["pair 3S 7H"]]

    page.evaluate("const old = games[0]; games[0] = deal(boards[0]); old.act('pair 3S 7H')")
    cleared.to_have_text(["0", "2"])

    page.evaluate("boards[0].destroy()")
    expect(first.locator(".pile .card")).to_have_count(0)
    page.keyboard.type("55")
    cleared.to_have_text(["0", "4"])

    page.evaluate("games[0] = deal(newBoard(0))")
    page.keyboard.type("7355")
    first.get_by_role("button", name="Undo").press("Enter")
    assert moves()[0] == ["pair 3S 7H", "pair 5C 5H", "undo"]
