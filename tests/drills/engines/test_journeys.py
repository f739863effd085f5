"""The main journeys in Firefox, WebKit and Chromium, against a real `tens serve`."""

from itertools import cycle

from tests.boards import solution
from tests.browser.driver import deal_link
from tests.callers import PASSWORD
from tests.stores import wait_for

PHONE, DESKTOP = (390, 750), (1024, 640)


def taking_turns(*gestures):
    turns = cycle(gestures)
    return lambda piles: next(turns)(piles)


def check_the_server_saw_a_clean_win(visitor):
    session = visitor.api("me/daily/tens/")["session"]
    assert session["status"] == "won"
    assert session["version"] == len(solution())


def test_a_guest_wins_the_daily_by_touch_and_signs_up(visitor):
    visitor.uses_screen(*PHONE).start()
    visitor.wins(taking_turns(visitor.by_taps, visitor.by_taps, visitor.by_finger_drag))

    name = type(visitor.browser).__name__.lower()
    visitor.tap('#result a[href^="/accounts/signup/"]')
    for field, text in {"username": name, "password1": PASSWORD, "password2": PASSWORD}.items():
        visitor.fill(field, text)
    visitor.tap("main form button")
    visitor.sees("You won")
    assert visitor.each("#menu bdi", "element.textContent") == [name]
    check_the_server_saw_a_clean_win(visitor)


def test_the_daily_is_won_by_dragging(visitor):
    visitor.uses_screen(*DESKTOP).start().wins(visitor.by_drag)
    check_the_server_saw_a_clean_win(visitor)


def test_the_daily_is_won_by_keyboard(visitor):
    visitor.uses_screen(*DESKTOP).visit("/").centre('[data-do="start"]')

    def tab_reaches_start():
        visitor.browser.type(["Tab"])
        return visitor.browser.evaluate("document.activeElement.dataset.do === 'start'")

    wait_for(tab_reaches_start, "the focus to reach Start")
    visitor.browser.type(["Enter"])
    visitor.waits_for_deal().wins(taking_turns(visitor.by_arrows, visitor.by_ranks))
    check_the_server_saw_a_clean_win(visitor)


def test_practice_is_played_with_the_server_gone_and_counted_afterwards(visitor, site):
    visitor.uses_screen(*PHONE).visit("/")
    visitor.waits_until("Boolean(navigator.serviceWorker.controller)")
    site.stop()
    try:
        visitor.visit(deal_link()).waits_for_deal()
        for _ in range(4):
            visitor.move(visitor.by_taps)
        left_at = visitor.position()
        visitor.visit("/rules/tens/").sees("How to play")
        assert visitor.visit(deal_link()).waits_for_deal().position() == left_at
        visitor.tap('[data-do="ask-resign"]')
        visitor.tap('[data-do="resign"]')
        visitor.sees("Game over")
    finally:
        site.start()

    visitor.visit("/rules/tens/")
    route = "me/statistics/?variant=tens&mode=practice"
    wait_for(lambda: [row["played"] for row in visitor.api(route)["results"]] == [1], "the upload")
