import re

import pytest
from playwright.sync_api import expect

from games.models import Action
from tests.boards import DECK, solution
from tests.browser.driver import LAN_HOST, PHONE
from tests.callers import Caller, run_jobs
from tests.stores import wait_for

pytestmark = pytest.mark.storeless


def names(person):
    return expect(person.page.locator("#live .ranking tbody th"))


def test_three_players_go_through_a_league_a_ghost_race_midnight_and_the_season(new_person, clock):
    ann = new_person().sign_up("ann").visit("/leagues/")
    ann.page.get_by_label("Name of the new league").fill("Kitchen table")
    ann.submit("Create league")
    link = ann.page.get_by_label("Anyone with this link can join").input_value()

    ben, cat = new_person(PHONE).visit(link), new_person().sign_up("cat").visit(link)
    ben.submit("Sign up and join")
    ben.sign_up("ben", path=None).sees("runs the league")
    cat.submit("Join the league")
    league = ben.page.url

    ann.start().play(*solution()[:2])
    wait_for(lambda: Action.objects.count() == 2, "the moves, which go in the background")
    clock.advance(minutes=5)
    ann.play(*solution()[2:])
    ann.sees("You are 1st of 1")

    ben.visit("/").page.get_by_label("Race against").select_option(label=f"ann ({time_of(ann)})")
    ben.press("Start")
    ben.sees("ann has cleared 4")
    ben.play(*solution()[:3])
    ben.page.reload()
    ben.sees("ann has cleared 4")
    ben.resign()
    ben.sees("You are 2nd of 2")

    clock.set("2027-01-01T23:59")
    cat.start().play(*solution()[:4])
    clock.set("2027-01-02T00:01")
    cat.resign()
    cat.sees("You are 2nd of 3")
    clock.set("2027-01-02T00:15:08")
    run_jobs()

    ben.visit(league).sees("First place is free")
    ben.press(ben.link("Week"))
    names(ben).to_have_text(["ann", "cat", "ben"])
    expect(ben.page.locator("#live .ranking td b")).to_have_text(["100", "66", "33"])


def time_of(person):
    return person.page.locator('[data-text="figure"]').inner_text().partition(".")[0]


def test_the_board_refreshes_by_itself_but_not_while_hidden(person, clock):
    person.page.clock.install()
    person.visit("/leaderboard/")
    Caller("alice").win(clock)
    asked = []
    person.page.on("request", lambda request: asked.append(request.url))

    hidden = "value => Object.defineProperty(document, 'hidden', { value, configurable: true })"
    person.page.evaluate(hidden, True)
    person.page.clock.run_for(30_000)
    person.page.evaluate(hidden, False)
    for status in (200, 304):
        with person.page.expect_response(re.compile("live=1")) as reply:
            person.page.clock.run_for(10_000)
        names(person).to_have_text(["alice"])
        assert reply.value.status == status
    assert len([url for url in asked if "live=1" in url]) == 2


def test_a_leagues_table_refreshes_says_when_it_cannot_and_follows_a_removal(person, clock):
    alice, bob = Caller("alice"), Caller("bob")
    league = alice.post("leagues/", {"name": "Ours"}).json()
    bob.post("leagues/join/", league)
    person.log_in("bob").visit(f"/leagues/{league['id']}/")
    alice.win(clock)
    paused = expect(person.page.get_by_text("may be out of date"))

    person.page.route("**/*live=1", lambda route: route.abort())
    person.comes_back()
    paused.to_be_visible()
    person.page.unroute("**/*live=1")
    clock.set("2027-01-02T00:01")
    person.comes_back()
    names(person).to_have_text(["alice"])
    paused.to_be_hidden()
    person.sees("Friday 1 January")
    person.sees("This day has ended")

    alice.delete(f"leagues/{league['id']}/members/bob/")
    person.comes_back().sees("You are in no league")


def test_a_leagues_page_follows_its_members_and_leaves_an_open_menu_alone(person):
    alice = Caller("alice")
    league = alice.post("leagues/", {"name": "Ours"}).json()
    person.log_in("alice").visit(f"/leagues/{league['id']}/").sees("It is just you so far.")
    members = expect(person.page.locator("#members bdi"))

    Caller("bob").post("leagues/join/", league)
    person.comes_back()
    members.to_have_text(["alice", "bob"])
    expect(person.page.get_by_text("It is just you so far.")).to_have_count(0)
    expect(person.button("Race this league")).to_be_visible()

    person.page.locator("#members summary", has_text="Manage").click()
    fingerprint = person.page.locator("#racing").get_attribute("data-fingerprint")
    Caller("cleo").post("leagues/join/", league)
    person.comes_back()
    expect(person.page.locator("#racing")).not_to_have_attribute("data-fingerprint", fingerprint)
    person.submit("Remove")
    person.sees("bob was removed.")
    members.to_have_text(["alice", "cleo"])


def test_over_plain_http_following_a_league_spends_no_notice(new_person, server):
    alice, bob = Caller("alice"), Caller("bob")
    ours = alice.post("leagues/", {"name": "Ours"}).json()
    theirs = bob.post("leagues/", {"name": "Theirs"}).json()
    alice.post("leagues/join/", theirs)
    person = new_person(base_url=f"http://{LAN_HOST}:{server.port}")
    person.log_in("alice").visit(f"/leagues/{ours['id']}/").sees("It is just you so far.")

    bob.submit(f"/leagues/{theirs['id']}/manage/", action="remove", player="alice")
    bob.post("leagues/join/", ours)
    person.comes_back().sees("Race this league")
    person.visit("/leagues/").sees("Theirs has removed you")


def test_a_result_is_shared_reviewed_and_replayed(new_person):
    person = new_person(permissions=["clipboard-read", "clipboard-write"]).start()
    person.play("pair 7H 3S", "pair 5H 5C")
    final = person.board()
    person.resign()
    person.press("Share")
    person.sees("Copied")
    assert "Cleared 4 cards" in person.page.evaluate("navigator.clipboard.readText()")
    person.press("Done")

    person.press(person.link("Review"))
    person.sees("Longest stalls")
    person.press(person.link("Watch the replay"))
    person.sees("The deal.")
    assert person.board() == list(DECK[:13])
    person.press("Step")
    person.sees("Paired 3 of spades and 7 of hearts.")
    person.page.get_by_role("slider").fill("0")
    person.has_cleared(0)
    person.press("Play")
    person.sees("Resigned.")
    assert person.board() == final


def test_the_browser_checks_a_settled_deal(person, clock):
    person.visit("/fairness/").sees("Secret until the day is final")
    clock.set("2027-01-02T00:15:08")
    run_jobs()
    person.visit("/fairness/2027-01-01/tens/").sees("The seed matches the commitment.")
    cards = "cards => cards.map(({ dataset }) => dataset.rank + dataset.suit)"
    assert person.page.locator("#deck .card").evaluate_all(cards) == list(DECK)

    def tamper(route):
        route.fulfill(body=route.fetch().text().replace("4e07", "0000"), content_type="text/html")

    person.page.route("**/fairness/**", tamper)
    person.page.reload()
    person.sees("The seed does not match")
