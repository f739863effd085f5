"""Provisional points, champions, head-to-head records and a league's race."""

from datetime import date

import pytest

from accounts.models import Player
from games.services import settling
from leaderboards.models import Championship
from leaderboards.roles import MODERATORS
from leaderboards.selectors import paging, provisional
from tests.callers import Caller, ban, run_jobs, staff
from tests.history import played
from tests.pages import link_in, text_of

FRIDAY, SATURDAY = date(2027, 1, 1), date(2027, 1, 2)
WEEK = "seasons/week/2027-01-01/tens/"


@pytest.fixture
def kitchen(alice, bob):
    league = alice.post("leagues/", {"name": "Kitchen"}).json()
    bob.post("leagues/join/", league)
    return f"leagues/{league['id']}/"


def rows(table):
    return [(r["rank"], r["player"], r["points"], r["played"], r["wins"]) for r in table["results"]]


def end_the_week(clock):
    clock.set("2027-01-04T00:20")
    run_jobs()


@pytest.mark.parametrize("in_league", [False, True])
def test_provisional_points_are_what_the_day_then_gives(alice, bob, kitchen, clock, in_league):
    route = kitchen * in_league + WEEK
    played(alice.player, FRIDAY, seconds=50)
    played(Caller("cleo").player, FRIDAY, seconds=40)
    clock.set("2027-01-02T12:00")
    run_jobs()
    settled = alice.get(route).json()
    assert settled["provisional"] is None

    for name, seconds, cleared in [
        *[("alice", 70, 52), ("bob", 60, 52), ("tie", 60, 52)],
        *[("cleo", 20, 8), ("idle", 5, 0)],
    ]:
        played(Caller(name).player, SATURDAY, seconds=seconds, won=cleared == 52, cleared=cleared)
    table = alice.get(route).json()
    assert table["results"] == settled["results"]
    assert table["provisional"]["me"]["points"] == 100

    clock.set("2027-01-03T12:00")
    settling.settle_due(clock.now)
    assert alice.get(route).json()["provisional"] == table["provisional"]
    run_jobs()
    final = alice.get(route).json()
    assert rows(final) == rows(table["provisional"])
    assert final["provisional"] is None


def test_pages_mark_todays_points_as_provisional(alice, kitchen, clock):
    alice.win(clock)
    for path in (f"/{WEEK}", f"/{kitchen}week/2027-01-01/tens/", "/seasons/month/2027-01-01/tens/"):
        assert "Provisional" in alice.page(path)
        assert "alice 1 1 100 100 today" in text_of(alice.page(path))
    assert "Provisional" not in alice.page("/seasons/all/2027-01-01/tens/")


def test_a_provisional_table_pages_and_says_when_it_is_too_large(alice, kitchen, monkeypatch):
    for number in range(paging.PAGE_SIZE + 3):
        played(Player.objects.create(username=f"player{number}"), FRIDAY, seconds=30 + number)
    played(alice.player, FRIDAY, seconds=200)
    second = alice.page(link_in(alice.page(f"/{WEEK}"), "Next page"))
    assert second.count('<th scope="row">') == 4
    assert "You are 54th of 54" in text_of(second)

    monkeypatch.setattr(provisional, "MOST_ROWS", 50)
    assert "too large to take in a day’s points" in alice.page(f"/{WEEK}")
    assert "Provisional" in alice.page(f"/{kitchen}week/2027-01-01/tens/")


def test_a_champion_is_crowned_when_the_week_is_over_and_told_once(alice, bob, kitchen, clock):
    played(alice.player, FRIDAY, seconds=50)
    played(bob.player, FRIDAY, seconds=60)
    latecomer = Caller("latecomer")
    played(latecomer.player, FRIDAY, seconds=40)
    clock.set("2027-01-04T00:10")
    latecomer.post("leagues/join/", alice.get(kitchen).json())
    run_jobs()
    assert not Championship.objects.exists()

    end_the_week(clock)
    run_jobs()
    assert text_of(alice.page("/")).count("You won the week of 28 December at Tens in Kitchen") == 1
    assert "Past champions alice 66 points Week of 28 December" in text_of(bob.page(f"/{kitchen}"))
    assert "Champion" in alice.page("/players/alice/")


def test_a_crown_outlasts_leaving_but_not_a_disqualification(alice, bob, kitchen, clock):
    played(bob.player, FRIDAY, seconds=50)
    played(alice.player, FRIDAY, seconds=60)
    stranger = played(Caller("stranger").player, FRIDAY, seconds=70).player
    end_the_week(clock)
    bob.delete(f"{kitchen}members/bob/")
    ban(stranger)
    run_jobs()
    assert Championship.objects.get().player == bob.player

    staff("mona", MODERATORS).judge(bob.player.entries.get(), "disqualified")
    run_jobs()
    assert Championship.objects.get().player == alice.player
    assert bob.get("me/progress/").json()["badges"] == []
    assert "You won the week" not in bob.page("/")


def test_nobody_is_champion_without_a_rival(alice, kitchen, clock):
    played(alice.player, FRIDAY)
    end_the_week(clock)
    assert not Championship.objects.exists()


def test_members_see_anyones_head_to_head_records(alice, bob, kitchen, clock):
    for day, seconds in [(1, 50), (2, 50), (3, 70), (4, 60)]:
        played(alice.player, date(2026, 12, day), seconds=seconds)
        played(bob.player, date(2026, 12, day), seconds=60)
    played(alice.player, date(2026, 12, 5))
    assert "You against Lost 2 bob 1" in text_of(alice.page(f"/{kitchen}"))
    assert "bob against Lost 1 alice 2" in text_of(alice.page(f"/{kitchen}?member=Bob"))
    played(Caller("stranger").player, date(2026, 12, 1))
    assert "stranger" not in text_of(alice.page(f"/{kitchen}?member=stranger"))


def test_race_this_league_leads_every_member_to_one_room(alice, bob, kitchen, clock):
    room = alice.submit(f"/{kitchen}race/tens/").url
    assert link_in(bob.page(f"/{kitchen}"), "Join the race") == room
    assert bob.submit(f"/{kitchen}race/tens/").url == room
    clock.advance(hours=2)
    assert link_in(bob.page(f"/{kitchen}"), "Join the race") is None
    assert bob.submit(f"/{kitchen}race/tens/").url != room


def test_a_league_room_of_another_game_or_that_one_was_removed_from_is_passed_over(
    alice, bob, kitchen
):
    tens = alice.submit(f"/{kitchen}race/tens/").url
    nines = alice.submit(f"/{kitchen}race/nines/").url
    assert nines != tens
    assert "has opened a Nines room" in text_of(bob.page(f"/{kitchen}"))
    bob.post(f"{nines[1:]}join/", {})
    alice.post(f"{nines[1:]}remove/", {"player": "bob"})
    assert bob.submit(f"/{kitchen}race/nines/").url not in (tens, nines)
