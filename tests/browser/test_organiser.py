"""An office's site, from the admin's set-up list to a tournament's podium in its chat."""

import pytest
from playwright.sync_api import expect

from accounts.community.tasks import deliver_posts
from games.models import Challenge, GameSession
from leaderboards.roles import ORGANISERS
from leaderboards.tasks import announce_news
from leaderboards.tournaments.models import Tournament
from leaderboards.tournaments.tasks import tend_tournaments
from tests.boards import solution
from tests.browser.driver import CARD_BY_NAME, DESKTOP, PHONE
from tests.browser.test_accessibility import faults
from tests.callers import Caller, run_jobs, staff
from tests.chat_server import ChatServer
from tests.organising import Cup, set_site, tens
from tests.sites import ROOT
from tests.stores import wait_for

pytestmark = pytest.mark.storeless


def step(boss, link, **typed):
    boss.visit("/admin/").press(boss.link(link))
    for field, text in typed.items():
        boss.page.fill(f"[name={field}]", text)
    return boss.page


def set_up_the_office(boss, chat):
    """Returns an invitation link."""
    step(boss, "Name the site", name="Acme Tens", accent="#7a1fa2")
    boss.submit("Confirm")
    step(boss, "Add your logo").set_input_files("[name=file]", ROOT / "docs/table.png")
    boss.submit("Confirm")
    step(boss, "Choose who may join").check("[name=members_only]")
    boss.submit("Confirm")
    step(boss, "Post to your chat", name="General", new_address=chat.matrix_address)
    boss.submit("Save")
    step(boss, "Invite people")
    boss.submit("Confirm")
    boss.sees("This address works only on this computer")
    boss.context.grant_permissions(["clipboard-read", "clipboard-write"])
    boss.press("Copy")
    expect(boss.page.get_by_text("Copied.")).to_be_visible()
    return boss.page.evaluate("navigator.clipboard.readText()")


def play(person, name, clock, moves, **which):
    """Clears some cards and resigns, so that whoever makes more moves does better."""
    games = GameSession.objects.filter(player__username=name, finished_at=None, **which)
    deck = wait_for(games.first, "the game").deck
    clock.advance(seconds=5)
    person.play(*solution(deck)[:moves])
    person.resign()
    person.sees("You stopped")


def decide(boss, summary, button):
    details = boss.page.locator("details", has=boss.page.locator("summary", has_text=summary))
    details.locator("summary").click()
    details.get_by_label("Why").fill("A good reason")
    with boss.page.expect_navigation():
        details.get_by_role("button", name=button).click()


def close_round(boss, number):
    boss.press(boss.page.locator("summary", has_text=f"Round {number}"))
    boss.press(boss.link("Close it now"))
    boss.page.get_by_label("Why").fill("A good reason")
    boss.submit("Close the round")


def test_an_office_closes_its_site_and_runs_a_tournament_with_a_final(new_person, clock):
    Caller("boss", is_staff=True, is_superuser=True)
    boss = new_person(timezone_id="Asia/Tokyo").log_in("boss")
    boss.visit("/admin/").sees("at midnight in UTC: next on Sat 2 Jan, 09:00")
    boss.sees("TENS_TIME_ZONE=Asia/Tokyo")
    with ChatServer() as chat:
        link = set_up_the_office(boss, chat)
        ann, ben, cat = new_person(PHONE), new_person(), new_person()
        ann.visit("/leaderboard/").sees("This site is for its members")
        expect(ann.page).to_have_title("Log in · Acme Tens")
        people = {"ann": ann, "ben": ben, "cat": cat}
        for name, person in people.items():
            person.visit(link).sign_up(name, path=None)

        boss.visit("/admin/events/tournament/add/")
        expect(boss.page.get_by_label("Starts")).to_have_value("2027-01-01T21:15")
        boss.page.get_by_label("Rounds", exact=True).fill("2")
        boss.page.get_by_label("Live final").select_option("2")
        boss.submit("Make the tournament")
        boss.sees("Starts Fri 1 Jan, 21:15")
        page = boss.page.url
        ann.visit(page).submit("Enter")

        clock.set("2027-01-01T12:16")
        for moves, (name, person) in zip((5, 1, 10), people.items(), strict=True):
            person.visit("/").press(person.link("Round 1 of Lunch break is open."))
            for way_in in ("Play round 1", "Play the next round"):
                person.press(person.link(way_in))
                person.press("Start")
                play(person, name, clock, moves)
        cat.sees("You are 1st of 3 so far")

        boss.visit(f"{page}organise/")
        decide(boss, "cat", "Disqualify")
        for number in (1, 2):
            close_round(boss, number)
        boss.submit("Open the final")
        screen = boss.new_tab().visit(f"{page}screen/")
        for finalist in (ann, ben):
            finalist.visit("/").press(finalist.link("You are in the final of Lunch break."))
            finalist.sees("The organiser starts it")
        expect(screen.page.locator("#bars b")).to_have_text(["Ready", "Ready"])
        boss.submit("Start the final")
        final = Tournament.objects.get().final_id
        play(ann, "ann", clock, 1, deal_id=final)
        play(ben, "ben", clock, 6, deal_id=final)
        expect(screen.page.locator('#bars [data-place="1"] bdi')).to_have_text("ben")

        boss.visit(f"{page}organise/").submit("Confirm the results")
        expect(boss.page.locator(".podium b")).to_have_text(["ben", "ann"])
        boss.sees("Disqualified")
        announce_news()
        deliver_posts()
        podium = ["The results of Lunch break are confirmed.", "1st: ben", "2nd: ann"]
        assert chat.messages[-1].splitlines() == podium


def test_a_member_of_a_closed_site_practises_offline(new_person, server, alice):
    tens("site", "--access", "members", "--name", "Acme")
    person = new_person(service_workers="allow").log_in("alice")
    person.waits_for_offline_copy()
    server.stop()
    person.visit("/play/tens/")
    expect(person.page.locator(".pile .card b").last).not_to_be_empty()
    expect(person.page.locator(".brand")).to_have_text("Acme")


@pytest.mark.parametrize("variant", ["tens", "tens-open"])
def test_the_browser_rebuilds_a_disguised_deck(person, alice, clock, variant):
    Challenge.objects.update(disguised=True)
    game = alice.win(clock, variant=variant)
    clock.advance(days=1)
    run_jobs()
    person.visit(f"/fairness/games/{game['id']}/").sees("The seed matches the commitment")
    names = person.page.locator("#deck .card").evaluate_all("all => all.map(c => c.ariaLabel)")
    assert [CARD_BY_NAME[name] for name in names] == game["dealt"]


@pytest.mark.parametrize(("theme", "device"), [("light", PHONE), ("dark", DESKTOP)])
def test_no_page_of_an_organisers_site_breaks_wcag(new_person, alice, bob, clock, theme, device):
    olga = staff("olga", ORGANISERS)
    set_site(olga, "identity", name="The Acme office of solitaire", accent="yellow")
    cup = Cup(clock, olga).among(alice, bob).play(1, alice=30, bob=40)
    game = cup.round(1).attempts.first().session_id
    olga.look_at(game)
    person = new_person(device, color_scheme=theme).log_in("olga")
    pages = [f"{cup.url}{part}" for part in ("", "organise/", "screen/")]
    pages += [f"/results/{game}/{part}/" for part in ("evidence", "report")]
    pages += ["/tournaments/", "/tournaments/new/", f"/rounds/{cup.round(2).id}/", "/"]
    pages += ["/accounts/tokens/", "/admin/", "/admin/community/site/1/do/access/"]
    assert [fault for path in pages for fault in faults(person.visit(path))] == []


def test_a_player_whose_round_is_voided_in_mid_game_is_told_why_it_ended(person, alice, clock):
    cup = Cup(clock, staff("olga", ORGANISERS))
    person.log_in("alice").start(f"/rounds/{cup.round(1).id}/")
    cup.decide("void", cup.round(1).id)
    tend_tournaments()
    person.comes_back().sees("Game over")
    person.sees("This round is void")
