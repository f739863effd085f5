"""The daily from Start to the leaderboard, on whichever stores the suite is using."""

from playwright.sync_api import expect

from games.models import Action
from tests.boards import DECK, solution
from tests.browser.driver import PHONE
from tests.callers import Caller


def test_a_guest_wins_by_touch_signs_up_and_is_ranked(new_person, clock):
    Caller("slowcoach").win(clock, 600)
    visitor = new_person(PHONE, reduced_motion="no-preference").visit("/")
    expect(visitor.button("Start")).to_have_count(1)
    expect(visitor.link("Learn in 20 s")).to_be_visible()

    assert visitor.start().board() == list(DECK[:13])
    clock.advance(seconds=30)
    visitor.play(*solution())
    visitor.sees("You won")
    visitor.sees("You would be 1st of 2")
    assert Action.objects.filter(session__player__username=None).count() == len(solution())

    visitor.sign_up("newcomer").sees("You are 1st of 2")
    visitor.press(visitor.link("You are 1st of 2"))
    expect(visitor.page.locator(".ranking tbody th")).to_have_text(["newcomer", "slowcoach"])
