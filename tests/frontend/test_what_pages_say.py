"""A page says what is so, and leads somewhere."""

import re

import pytest

from tests.boards import DECK
from tests.callers import Caller, run_jobs
from tests.organising import Cup, tens
from tests.pages import link_in, text_of
from tests.racing import rated_race

WEEK = "/seasons/week/2027-01-01/tens/"


@pytest.fixture
def league(alice, bob):
    found = alice.post("leagues/", {"name": "Kitchen"}).json()
    bob.post("leagues/join/", found)
    return f"/leagues/{found['id']}/"


def test_rules_without_a_variant_are_those_of_tens(guest):
    assert "How to play Tens" in guest.page("/rules/")


def test_statistics_open_on_what_has_been_played(alice, bob):
    assert "No Tens daily yet" in alice.page("/statistics/")
    alice.start(deck=DECK)
    alice.play("pair 7H 3S", "resign")
    bob.start("nines")
    bob.play("resign")
    for caller, path in [(alice, ""), (alice, "tens/"), (bob, "")]:
        assert "You won 0 of 1 game" in text_of(caller.page(f"/statistics/{path}"))
    assert "No Tens daily yet" in alice.page("/statistics/tens/?mode=daily")


def test_statistics_show_a_badge_that_was_earned_without_a_daily(alice, bob, clock):
    rated_race(clock, alice, bob).settle()
    assert "Win a race against another player. Earned on" in text_of(alice.page("/statistics/"))


def test_after_midnight_yesterdays_points_are_not_called_todays(alice, league, clock):
    alice.win(clock)
    weeks = [WEEK, f"{league}week/2027-01-01/tens/"]
    for week in weeks:
        assert "100 today" in text_of(alice.page(week))
    clock.set("2027-01-02T00:05")
    for week in weeks:
        page = text_of(alice.page(week))
        assert "100 not final" in page
        assert "today’s points" not in page
    clock.set("2027-01-02T00:20")
    run_jobs()
    alice.win(clock)
    assert "200 100 today" in text_of(alice.page(WEEK))


def test_a_held_player_is_not_invited_to_take_first_place(alice, bob, league):
    alice.start()
    alice.play(*alice.solution())
    for path in ("/leaderboard/", league):
        page = text_of(alice.page(path))
        assert "held until" in page
        assert "Nobody is ranked yet" in page
        assert "First place is free" in bob.page(path)
    assert "No Tens daily counts yet" in alice.page("/statistics/")
    for path in ("/leaderboard/", league, WEEK, "/statistics/"):
        assert not re.search("First place is free|Play today", alice.page(path))


def test_every_table_of_a_league_leads_to_todays_daily_once(alice, bob, league, clock):
    clock.set("2027-01-02T12:00")
    tables = [league, *(f"{league}{span}/2027-01-01/tens/" for span in ("day", "week", "all"))]

    def ways(caller):
        pattern = r'href="/daily/tens/">([^<]*)'
        return {tuple(re.findall(pattern, caller.page(table))) for table in tables}

    assert ways(bob) == {("Play today’s Tens",)}
    alice.win(clock)
    assert ways(bob) == {("Play today’s Tens",)}
    assert ways(alice) == {("Your result today",)}
    bob.start()
    assert ways(bob) == {("Finish today’s Tens",)}


def test_an_open_league_page_learns_of_a_new_tournament(alice, bob, league, clock):
    def fingerprint():
        live = bob.page(f"{league}week/2027-01-01/tens/?live=1")
        assert "data-changing" in live
        return re.search(r'data-latest-fingerprint="(\w+)"', live)[1]

    before = fingerprint()
    Cup(clock, alice, league=league.split("/")[2])
    assert "Cup" in bob.page(league)
    assert fingerprint() != before


def test_removing_someone_who_has_left_says_so(alice, bob, league):
    bob.submit(f"{league}manage/", action="leave")
    alice.submit(f"{league}manage/", action="remove", player="bob")
    assert "bob is not in the league, so nobody was removed." in alice.page(league)


def test_a_members_site_offers_outsiders_only_pages_that_open(alice, bob):
    tens("site", "--access", "members")
    bob.player.membership = "removed"
    bob.player.save(update_fields=["membership"])
    for outsider in (Caller(), bob):
        page = outsider.page("/privacy/")
        menu = re.search(r'<nav aria-label="Main">.*</header>', page, re.DOTALL)[0]
        links = re.findall(r'href="([^"]*)"', menu)
        assert {outsider.client.get(link).status_code for link in links} == {200}
        assert "/sw.js" not in page
    for page in (alice.page("/privacy/"), alice.client.get("/nowhere/").text):
        assert link_in(page, "Leagues")
        assert "/sw.js" in page
