import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.tasks import settle_challenges
from tests.boards import DECK, solution
from tests.browser.driver import DESKTOP, PHONE, deal_link
from tests.callers import Caller

pytestmark = pytest.mark.storeless
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
FOR_ANYONE = [
    *("/", "/learn/", "/play/", "/play/nines/", "/rules/tens/", "/rules/tens-out/", "/archive/"),
    *("/leaderboard/", "/statistics/", "/offline/", "/nowhere/"),
    *("/accounts/signup/", "/accounts/login/", "/accounts/password/reset/"),
]
FOR_PLAYERS = [
    *("/leaderboard/2027-01-01/tens/", "/statistics/"),
    *("/accounts/password/change/", "/accounts/email/", "/accounts/logout/"),
]


def faults(person):
    page = person.page
    expect(page.locator("h1")).to_have_count(1)
    found = Axe().run(page, options=WCAG | {"resultTypes": ["violations"]}).response["violations"]
    problems = [(page.url, v["id"], node["html"]) for v in found for node in v["nodes"]]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        problems.append((page.url, "scrolls sideways"))
    return problems


@pytest.mark.parametrize(
    ("theme", "device"), [("light", PHONE), ("dark", DESKTOP)], ids=["light", "dark"]
)
def test_no_page_breaks_wcag(new_person, clock, theme, device):
    alice = Caller("alice")
    alice.win(clock)
    alice.start(deck=DECK)
    alice.play(*solution())
    clock.set("2027-01-02T12:00")
    settle_challenges()
    person = new_person(device, color_scheme=theme)

    found = [fault for path in FOR_ANYONE for fault in faults(person.visit(path))]
    person.log_in("alice", "wrong")
    found += faults(person)
    person.log_in("alice")
    found += [fault for path in FOR_PLAYERS for fault in faults(person.visit(path))]

    person.visit(deal_link()).play("park KD", "pair 7H")
    for opener in ("Hint", "Menu", "Deal", "Resign", "Pause"):
        person.press(opener)
        found += faults(person)
        person.page.keyboard.press("Escape")
    person.start().resign()
    person.sees("You are 1st")
    assert found + faults(person) == []
