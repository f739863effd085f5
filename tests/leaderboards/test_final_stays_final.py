"""A ban or a verdict, once reversed, gives back points, titles and badges."""

from dataclasses import replace
from datetime import date

import pytest

from accounts.models import Player
from accounts.services import players
from games.engine.variants import HEADLINE, VARIANTS
from leaderboards.models import Championship, League
from leaderboards.roles import MODERATORS
from tests.callers import Caller, ban, run_jobs, staff
from tests.history import played
from tests.organising import Cup

SUNDAY = date(2027, 1, 3)


def play_sunday(*names):
    return {
        name: played(Caller(name).player, SUNDAY, seconds=30 + n) for n, name in enumerate(names)
    }


def found_league(owner, *members):
    league = Caller(owner).post("leagues/", {"name": "Kitchen"}).json()
    for name in members:
        Caller(name).post("leagues/join/", league)
    return f"leagues/{league['id']}/"


def end_the_week(clock):
    clock.set("2027-01-04T12:00")
    run_jobs()


def points():
    run_jobs()
    return {name: points for _, name, points in Caller().season()}


def champions():
    run_jobs()
    return list(Championship.objects.values_list("player__username", flat=True))


def set_banned(name, banned):
    ban(Player.objects.get(username=name), banned=banned)
    run_jobs()


def badges(name):
    return {row["badge"] for row in Caller(name).get("me/progress/").json()["badges"]}


@pytest.mark.parametrize("before_the_end", [False, True])
def test_an_unban_gives_the_same_points_whoever_has_gone(daily, clock, before_the_end):
    games = play_sunday("ann", "bob", "cat")
    if before_the_end:
        set_banned("bob", True)
    end_the_week(clock)
    set_banned("bob", True)
    players.erase(games["ann"].player)
    set_banned("bob", False)
    assert points()["bob"] == 66


def test_a_restored_result_has_its_old_points_and_moves_no_title(daily, clock):
    games, mona = play_sunday("p1", "p2", "third", "fourth", "p5", "p6"), staff("mona", MODERATORS)
    found_league("third", "fourth")
    end_the_week(clock)
    for name in ("p1", "p2", "fourth"):
        mona.judge(games[name].id, "disqualified")
    run_jobs()
    mona.judge(games["fourth"].id, "approved")
    assert points() == {"third": 66, "fourth": 50, "p5": 33, "p6": 16}
    assert champions() == ["third"]


@pytest.mark.parametrize("leavers", [["bob"], ["ann", "bob"]])
def test_a_title_outlasts_its_rival_its_league_and_a_lifted_ban(daily, clock, leavers):
    play_sunday("ann", "bob")
    league = found_league("ann", "bob")
    end_the_week(clock)
    for name in leavers:
        Caller(name).delete(f"{league}members/{name}/")
    assert "champion" in badges("ann")
    set_banned("ann", True)
    set_banned("ann", False)
    assert champions() == ["ann"]


def test_a_podium_outlasts_its_league(alice, bob, clock):
    league = found_league("alice", "bob")
    cup = Cup(clock, alice, league=league.split("/")[1]).among(alice, bob).play(1, alice=30, bob=40)
    cup.end_rounds().decide("confirm")
    for caller in (alice, bob):
        caller.delete(f"{league}members/{caller.player}/")
    assert "podium" in badges("bob")
    assert "Cup" in bob.page(cup.url)


def test_a_league_waits_for_its_banned_owner(daily):
    league = found_league("ann", "bob")
    set_banned("ann", True)
    Caller("bob").delete(f"{league}members/bob/")
    set_banned("ann", False)
    assert Caller("ann").get(league).json()["owner"] == "ann"
    players.erase(Player.objects.get(username="ann"))
    assert not League.objects.exists()


def test_a_further_variant_takes_no_badge(alice, monkeypatch):
    for variant in VARIANTS:
        played(alice.player, date(2026, 12, 31), variant=variant)
    monkeypatch.setitem(VARIANTS, "new", replace(HEADLINE, id="new"))
    assert {"explorer", "all_seven"} <= badges("alice")
