"""The table of Open Tens. What needs no page is in tests/frontend/scripts/open.test.js."""

import re

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from frontend.guide import GUIDES
from games.engine.game import Game
from games.engine.moves import parse_move
from games.engine.rules import legal_moves
from games.engine.seeds import deck_from_seed
from games.models import GameSession
from games.wording import card_name
from leaderboards.roles import ORGANISERS
from tests.boards import OPEN, solution
from tests.browser import layout
from tests.browser.driver import DESKTOP, PHONE, deal_link
from tests.browser.test_accessibility import faults
from tests.browser.test_gestures import drag
from tests.browser.test_input import touch
from tests.callers import Caller, staff
from tests.organising import Cup
from tests.racing import Room
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
# The tops are QC 6S TS JD KS 9D 7H TC JS 3S 7S 5S TD. Parking the king loses.
DECK = deck_from_seed(f"{2:064x}")
LINK, WINNING = deal_link(DECK, OPEN.id), solution(DECK, OPEN.id)
DAILY = f"/daily/{OPEN.id}/"
# For each card whose rank is large enough and lies under nothing, its code.
READABLE = """() => [...document.querySelectorAll(".stack .card")].filter((card) => {
    const range = document.createRange();
    range.selectNodeContents(card.firstChild);
    const { x, y, width, height } = range.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(card.firstChild).fontSize);
    const middle = y + height / 2;
    const corners = [[x + 1, middle - size / 3], [x + width - 1, middle + size / 3]];
    const shows = (corner) => document.elementFromPoint(...corner) === card.parentElement;
    return size >= 16 && corners.every(shows);
}).map(({ dataset }) => dataset.rank + dataset.suit)"""
SHOW_PUZZLE = """async ([urls, variant, piles]) => {
    const [{ Board }, { puzzleGame }] = await Promise.all(urls.map((url) => import(url)));
    window.board ??= new Board(document.querySelector(".game"));
    window.board.show(puzzleGame(variant, piles));
    window.board.cover(null);
}"""


def marked(person):
    cards = person.page.locator(".partner .card")
    return set(cards.evaluate_all("all => all.map(c => c.dataset.rank + c.dataset.suit)"))


def buried(person, card):
    return person.page.get_by_role("img", name=re.compile(f"^{card_name(card)}, under"))


def slider(person):
    return person.page.get_by_role("slider", name="Go back")


def at_move(person, number):
    box = slider(person).bounding_box()
    return {"x": box["x"] + 11 + (box["width"] - 22) * number / 34, "y": box["y"] + 14}


def types(person, *moves):
    for card in (card for move in moves for card in move.split()[1:]):
        person.card(card).evaluate("(pile) => pile.focus()")
        expect(person.card(card)).to_be_enabled()
        person.page.keyboard.press("Enter")


def until_stuck(*opening):
    game = Game.begin(OPEN, DECK, map(parse_move, opening))
    while moves := list(legal_moves(game.position)):
        game = game.play(moves[0])
    return [*map(str, game.line)]


def own_solution():
    return solution(wait_for(GameSession.objects.last, "the game").deck, OPEN.id)


def unreadable(person, cards, sizes):
    found = {}
    for width, height in sizes:
        person.page.set_viewport_size({"width": width, "height": height})
        missing = set(cards) - set(person.page.evaluate(READABLE))
        if problems := [*missing, *person.page.evaluate(layout.FAULTS)]:
            found[width, height] = problems
    return found


def test_every_rank_is_readable_on_any_screen_and_only_the_tops_are_buttons(phone):
    assert phone.visit(LINK).board() == list(DECK[:13])
    assert unreadable(phone, DECK, [*layout.PHONES, (768, 1024), (1366, 650), (1440, 900)]) == {}
    expect(phone.page.get_by_role("button", name=re.compile(r" of \w+s$"))).to_have_count(13)
    expect(buried(phone, "2C")).to_have_accessible_name("2 of clubs, under 4 of hearts")


def test_small_puzzles_fit_one_after_another(phone):
    phone.visit(DAILY).sees("Today’s Open Tens")
    urls = [static(f"tens/js/{name}.js") for name in ("board/board", "open/puzzle")]
    for text in (
        "7H 3S | 3C | 7C 3D 7D | 3H 7S",
        "KS 5C 5D 5H 5S KH | KC | KD",
        "|".join(DECK[:9]),
    ):
        piles = [pile.split() for pile in text.split("|")]
        phone.page.evaluate(SHOW_PUZZLE, [urls, GUIDES[OPEN.id].table_row, piles])
        cards = [card for pile in piles for card in pile]
        assert unreadable(phone, cards, [(320, 568), (568, 320), (1440, 900)]) == {}, text


def test_pointing_at_a_card_or_choosing_it_shows_its_partners(person):
    person.visit(LINK).card("3S").hover()
    assert marked(person) == {"7C", "7D", "7H", "7S"}
    buried(person, "5H").hover()
    assert marked(person) == {"5C", "5D", "5S"}
    person.play("pair 6S")
    person.card("9D").hover()
    assert marked(person) == {"4C", "4D", "4H", "4S"}
    expect(person.page.get_by_role("log")).to_contain_text(
        "The 4 of hearts is in pile 1, under 1 card."
    )


def test_a_finger_can_look_at_a_buried_card_and_at_a_king_without_playing_them(phone):
    phone.visit(LINK).press(buried(phone, "2C"))
    assert marked(phone) == {"8C", "8D", "8H", "8S"}
    phone.press(buried(phone, "2C"))
    assert marked(phone) == set()

    finger = touch(phone)
    finger("Start", phone.centre("KS"))
    phone.page.wait_for_timeout(700)
    finger("End")
    assert (marked(phone), phone.board()) == ({"KC", "KD", "KH"}, list(DECK[:13]))
    finger("Start", phone.centre("3S"))
    finger("Move", phone.centre("7H"))
    finger("End")
    phone.has_cleared(2)


def test_keys_reach_every_card_and_any_earlier_position(person):
    person.visit(LINK).board()
    keys, log = person.page.keyboard, person.page.get_by_role("log")
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "ArrowRight", "Enter"):
        keys.press(key)
    expect(buried(person, "QD")).to_be_focused()
    expect(log).to_contain_text("The queen of clubs is on top of pile 1.")
    assert marked(person) == {"QC", "QH", "QS"}
    keys.type("b")
    expect(log).to_contain_text("Pile 2: 6 of spades, 7 of clubs, queen of diamonds and king of")

    keys.type("37")
    expect(person.card("7S")).to_be_focused()
    keys.press("Enter")
    keys.type("a9tg")
    person.has_cleared(4)
    for key in ("ArrowLeft", "ArrowLeft"):
        keys.press(key)
    person.sees("2 moves back.")
    keys.press("Escape")
    person.has_cleared(4)
    expect(person.page.locator(".pile:focus")).to_have_count(1)
    for key in ("g", "Home", "Enter"):
        keys.press(key)
    expect(person.page.get_by_role("timer")).to_contain_text("+5 s")
    assert person.board() == list(DECK[:13])


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_one_drag_goes_back_any_way_for_one_undo_and_a_tap_only_looks(new_person, device):
    person = new_person(device).visit(LINK)
    types(person, *WINNING[:5])
    person.press(buried(person, "6H"))
    (person.page.touchscreen.tap if person.touch else person.page.mouse.click)(**at_move(person, 0))
    person.sees("5 moves back.")
    assert sorted(person.page.evaluate(READABLE)) == sorted(DECK)
    person.press(buried(person, "6H"))
    person.has_cleared(8)
    expect(person.page.get_by_role("timer")).not_to_contain_text("+")

    path = [at_move(person, move) for move in (5, 3, 1)]
    if person.touch:
        finger = touch(person)
        for kind, point in zip(("Start", "Move", "Move"), path, strict=True):
            finger(kind, point)
        finger("End")
    else:
        drag(person, *path)
    expect(person.page.get_by_role("timer")).to_contain_text("+5 s")
    person.has_cleared(2)
    person.page.keyboard.type("r")
    person.has_cleared(4)


def test_a_lost_game_is_told_only_by_a_hint_and_the_result_counts_the_turn_back(phone):
    first, *rest = until_stuck("pair 3S 7H", "park KS")
    types(phone.visit(LINK), first, *rest[:-1])
    expect(phone.page.locator(".note")).to_have_text("", use_inner_text=True)
    types(phone, rest[-1])
    phone.sees("No move is left.")
    phone.press("Hint")
    phone.sees(f"The game could last be won {len(rest)} moves ago.")
    assert unreadable(phone, [], [(568, 320), (320, 568)]) == {}
    assert faults(phone) == []
    phone.press("Undo to there")
    phone.has_cleared(2)

    phone.press("Undo")
    types(phone, *WINNING)
    expect(phone.page.get_by_role("heading", name="You won")).to_contain_text("2 turns back")
    saved = wait_for(GameSession.objects.first, "the upload")
    assert (saved.status, saved.undos, saved.hints) == ("won", 2, 1)


def test_a_daily_from_start_to_its_result_replay_and_another_try(new_person, server):
    person = new_person(color_scheme="dark").visit(DAILY)
    person.sees("Today’s Open Tens")
    expect(person.page.locator(".stack .card")).to_have_count(0)
    person.start(DAILY)
    moves = own_solution()
    server.gate.clear()
    types(person, *moves[:4])
    person.press("Hint")
    tops = person.board()
    person.page.reload()
    server.gate.set()
    expect(person.page.locator(".hinted").first).to_be_visible()
    assert (person.board(), faults(person)) == (tops, [])

    drag(person, at_move(person, 4), at_move(person, 1))
    wait_for(lambda: GameSession.objects.get().undos == 1, "the undo")
    other = person.new_tab().visit(DAILY)
    types(other, *moves[1:])
    person.comes_back().sees("1 turn back")
    shared = person.button("Share").get_attribute("data-share")
    assert "Solved with 1 turn back and 1 hint" in shared

    game = GameSession.objects.get()
    person.visit(f"/results/{game.id}/replay/").sees("The deal.")
    person.page.get_by_role("slider", name="Move", exact=True).fill("6")
    person.sees("Undone.")
    assert faults(person) == []

    assert person.visit(f"/results/{game.id}/retry/?after=4").board() == tops
    types(person, *moves[4:6])
    person.page.reload()
    types(person, *moves[6:])
    person.sees("Solved from there")
    assert faults(person) == []
    person.press("Try again")
    assert person.board() == tops
    assert not [key for key in person.page.evaluate("Object.keys(localStorage)") if "upload" in key]
    assert GameSession.objects.get().version == game.version


def test_it_is_readable_beside_five_rivals_and_is_played_in_a_round(phone, clock):
    rivals = [Caller() for _ in range(5)]
    room = Room.open(clock, *rivals, variant=OPEN.id)
    phone.visit(f"/races/{room.id}/").sees("6 racers are here")
    expect(phone.page.locator(".stack .card")).to_have_count(0)
    room.begin(*rivals)
    expect(phone.page.locator(".buried")).to_have_count(39)
    phone.board()
    assert unreadable(phone, DECK, [(568, 320), (320, 568)]) == {}
    assert faults(phone) == []

    cup = Cup(clock, staff("olga", ORGANISERS), variants=[OPEN.id])
    cup.start(alice := Caller("alice"), 1)
    *most, last = alice.solution()
    alice.send(*most)
    types(phone.log_in("alice").visit(f"/rounds/{cup.round(1).id}/"), last)
    phone.sees("First try")
