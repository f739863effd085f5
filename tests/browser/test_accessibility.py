import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.services import publishing
from leaderboards.models import Entry
from tests.boards import DECK, solution
from tests.browser.driver import DESKTOP, PHONE, deal_link
from tests.callers import PASSWORD, Caller, run_jobs

pytestmark = pytest.mark.storeless
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# To preload an imported style sheet, axe-core would inline it, against the site's policy.
OPTIONS = WCAG | {"resultTypes": ["violations"], "preload": False}
in_both_themes = pytest.mark.parametrize(
    ("theme", "device"), [("light", PHONE), ("dark", DESKTOP)], ids=["light", "dark"]
)
FOR_ANYONE = [
    "/games/",
    *("/sprint/", "/sprint/tens/leaderboard/"),
    *("/", "/learn/", "/play/", "/play/nines/", "/rules/tens/", "/rules/tens-out/", "/archive/"),
    *("/leaderboard/", "/statistics/", "/offline/", "/nowhere/", "/leagues/"),
    *("/accounts/signup/", "/accounts/login/", "/accounts/password/reset/", "/privacy/"),
    *("/accounts/password/reset/done/", "/accounts/password/reset/key/1-spent/"),
]
FOR_PLAYERS = [
    *("/leaderboard/2027-01-01/tens/", "/statistics/", "/seasons/week/2027-01-01/tens/"),
    *("/players/alice/", "/fairness/2027-01-01/tens/", "/leagues/"),
    *("/accounts/password/change/", "/accounts/email/", "/accounts/logout/"),
    *("/accounts/", "/accounts/delete/", "/accounts/2fa/", "/accounts/2fa/totp/activate/"),
]


def faults(person):
    page = person.page
    expect(page.locator("h1")).to_have_count(1)
    found = Axe().run(page, options=OPTIONS).response["violations"]
    problems = [(page.url, v["id"], node["html"]) for v in found for node in v["nodes"]]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        problems.append((page.url, "scrolls sideways"))
    return problems


@in_both_themes
def test_no_page_breaks_wcag(new_person, clock, theme, device):
    alice = Caller("alice")
    Caller("bob").win(clock)
    result = f"/results/{alice.win(clock)['id']}/"
    league = alice.post("leagues/", {"name": "Kitchen"}).json()
    hers = [result, f"{result}review/", f"{result}replay/", f"/leagues/{league['id']}/"]
    alice.start(deck=DECK)
    alice.play(*solution())
    clock.set("2027-01-02T12:00")
    run_jobs()
    person = new_person(device, color_scheme=theme)

    invitation = f"/leagues/join/{league['invitation']}/"
    found = [fault for path in [*FOR_ANYONE, invitation] for fault in faults(person.visit(path))]
    person.log_in("alice", "wrong")
    found += faults(person)
    person.log_in("alice")
    found += faults(person.visit("/accounts/reauthenticate/"))
    person.page.fill("[name=password]", PASSWORD)
    person.submit("Confirm")
    found += [fault for path in FOR_PLAYERS + hers for fault in faults(person.visit(path))]

    person.visit(deal_link()).play("park KD", "pair 7H")
    for opener in ("Hint", "Menu", "Deal", "Resign", "Pause"):
        person.press(opener)
        found += faults(person)
        person.page.keyboard.press("Escape")
    person.start().resign()
    person.sees("You are 1st")
    assert found + faults(person) == []


@in_both_themes
def test_no_admin_page_breaks_wcag(new_person, daily, clock, theme, device):
    flash = Caller("flash")
    flash.start()
    flash.play(*flash.solution())
    Caller("alice").win(clock)
    publishing.publish(daily.rules, [daily.date.replace(day=2)])
    clock.set("2027-01-02T12:00")
    run_jobs()
    boss = Caller("boss", is_staff=True, is_superuser=True)
    boss.judge(Entry.objects.get(player__username="alice"), "disqualified")
    person = new_person(device, color_scheme=theme).log_in("boss")

    def links(selector):
        return person.page.locator(selector).evaluate_all("links => links.map(a => a.href)")

    found = faults(person.visit("/admin/"))
    for listing in links("#content-main th a"):
        found += faults(person.visit(listing))
        for record in links("#result_list tbody a")[-1:]:
            found += faults(person.visit(record))
    found += faults(person.visit("/admin/games/challenge/calendar/"))
    found += faults(person.visit(f"/admin/games/challenge/{daily.pk}/change/"))
    person.link("Void").click()
    person.page.get_by_label("Reason").fill(" ")
    person.submit("Confirm")
    person.sees("This field is required")
    assert found + faults(person) == []


@in_both_themes
def test_the_api_reference_does_not_break_wcag(new_person, theme, device):
    person = new_person(device, color_scheme=theme).visit("/api/docs/")
    route = person.page.locator(".opblock-post", has_text="/moves/")
    route.get_by_text("/api/v1/sessions/{id}/moves/").click()
    person.sees("Example Value")
    found = faults(person)
    person.press("Try it out")
    route.get_by_label("id", exact=True).fill("00000000-0000-4000-8000-000000000000")
    person.press("Execute")
    person.sees("Server response")
    assert found + faults(person) == []
