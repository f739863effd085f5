import threading
import time

import pytest
from django.utils import timezone

from accounts.services import players
from leaderboards.models import FinalRank, Season, Standing, Tally
from leaderboards.selectors import paging
from leaderboards.services import ranking, seasons
from leaderboards.tasks import refresh_rankings
from tests.callers import Caller, at_once, ban, run_jobs


def tables():
    rows = Standing.objects.values_list(
        "season__period", "season__start", "player", "rank", "points", "played", "wins"
    )
    return sorted(rows), sorted(FinalRank.objects.values_list())


@pytest.fixture
def three_days(alice, bob, clock):
    """Thursday 31 December to Monday 4 January span two months and two weeks. No worker runs."""
    for day, times in [
        ("2026-12-31", (30, 40)),
        ("2027-01-01", (50, 40)),
        ("2027-01-04", (20, 40)),
    ]:
        clock.set(f"{day}T12:00")
        alice.win(clock, times[0])
        bob.win(clock, times[1])
    clock.set("2027-01-12T12:00")


def test_points_go_by_the_share_of_the_field_beaten(alice, guest, clock):
    guest.win(clock, 10)
    for name, seconds in [("alice", 20), ("ben", 30), ("cat", 30)]:
        Caller(name).win(clock, seconds)
    Caller("dan").resign_after(clock, moves=1, seconds=5)
    Caller("idle").resign_after(clock, moves=0, seconds=1)
    run_jobs()
    assert alice.season() == []

    clock.set("2027-01-02T00:15")
    run_jobs()
    assert alice.season() == [
        (1, "alice", 100),
        (2, "ben", 50),
        (2, "cat", 50),
        (4, "dan", 25),
        (5, "idle", 0),
    ]


def test_after_a_week_of_downtime_one_run_catches_up(three_days, alice):
    run_jobs()
    assert alice.season("week/2026-12-28") == [(1, "alice", 150), (1, "bob", 150)]
    assert alice.season("week/2027-01-10") == [(1, "alice", 100), (2, "bob", 50)]
    assert alice.season("month/2026-12-01") == [(1, "alice", 100), (2, "bob", 50)]
    assert alice.season("month/2027-01-31") == [(1, "alice", 150), (1, "bob", 150)]
    me = alice.get("seasons/all/2027-01-12/tens/").json()["me"]
    assert me == {"rank": 1, "player": "alice", "points": 250, "played": 3, "wins": 3}


def test_recomputing_from_nothing_gives_identical_tables(three_days, django_assert_max_num_queries):
    run_jobs()
    before = tables()
    with django_assert_max_num_queries(4):
        refresh_rankings()

    Season.objects.all().delete()
    FinalRank.objects.all().delete()
    Tally.objects.update(ranked_edition=None, counted_edition=None)
    refresh_rankings()
    assert tables() == before


def test_an_interrupted_job_changes_nothing_and_the_next_run_mends_it(
    three_days, alice, monkeypatch
):
    rewrite = seasons._rewrite

    def fail_at_all_time(season, *arguments, **totals):
        rewrite(season, *arguments, **totals)
        if season.period == "all":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(seasons, "_rewrite", fail_at_all_time)
        with pytest.raises(KeyboardInterrupt):
            run_jobs()
    assert not Standing.objects.exists()
    run_jobs()
    assert alice.season("all/2027-01-12") == [(1, "alice", 250), (2, "bob", 200)]


@pytest.mark.django_db(transaction=True)
def test_two_workers_at_once_give_the_same_tables(three_days, alice):
    at_once(run_jobs, run_jobs)
    assert alice.season("all/2027-01-12") == [(1, "alice", 250), (2, "bob", 200)]


@pytest.mark.django_db(transaction=True)
def test_a_leader_banned_while_the_job_runs_is_gone_for_good(three_days, alice, bob, clock):
    alice.win(clock, 10)
    bob.win(clock, 20)
    at_once(run_jobs, lambda: ban(alice.player))

    for day in ("2026-12-31", "2027-01-04", "2027-01-12"):
        assert bob.standings(f"challenges/{day}/tens/") == [(1, "bob")]
    assert "alice" not in str(bob.season("all/2027-01-12"))
    run_jobs()
    # Days that were ranked before the ban keep their points, since their weeks are over.
    assert bob.season("all/2027-01-12") in [[(1, "bob", points)] for points in (200, 250, 300)]
    assert bob.get("players/alice/").status_code == 404


def test_a_ban_in_the_midst_of_counting_leaves_the_season_to_be_counted_again(
    three_days, alice, bob, monkeypatch
):
    rewrite = seasons._rewrite

    def ban_after_the_sums(season, *arguments, **totals):
        rewrite(season, *arguments, **totals)
        if season.period == "all":
            ban(alice.player)

    with monkeypatch.context() as patch:
        patch.setattr(seasons, "_rewrite", ban_after_the_sums)
        run_jobs()
    assert [name for _, name, _ in bob.season("all/2027-01-12")] == ["bob"]
    run_jobs()
    assert bob.season("all/2027-01-12") == [(1, "bob", 200)]


def test_a_season_is_paged_by_keyset(three_days, alice, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 1)
    run_jobs()
    first = alice.get("seasons/week/2027-01-01/tens/").json()
    second = alice.client.get(first["next"]).json()
    rows = [(row["rank"], row["player"]) for row in first["results"] + second["results"]]
    assert (rows, second["next"], first["count"]) == ([(1, "alice"), (1, "bob")], None, 2)


def test_a_profile_has_podiums_and_a_streak_with_todays_win_in_it(three_days, alice, guest, clock):
    run_jobs()
    alice.win(clock)
    profile = guest.get("players/alice/").json()
    assert (profile["current_streak"], profile["best_streak"], profile["podiums"]) == (
        1,
        2,
        [2, 1, 0],
    )
    assert [(row["date"][5:], row["rank"]) for row in profile["recent"]] == [
        ("01-12", 1),
        ("01-04", 1),
        ("01-01", 2),
        ("12-31", 1),
    ]


@pytest.mark.django_db(transaction=True)
def test_an_account_can_be_deleted_while_seasons_are_counted(alice, bob, clock, monkeypatch):
    alice.win(clock), bob.win(clock)
    clock.set("2027-01-02T12:00")
    run_jobs()
    Tally.objects.update(counted_edition=None)
    counting, rewrite = threading.Event(), seasons._rewrite

    def rewrite_slowly(*arguments, **totals):
        rewrite(*arguments, **totals)
        counting.set()
        time.sleep(0.2)

    monkeypatch.setattr(seasons, "_rewrite", rewrite_slowly)
    at_once(
        lambda: ranking.refresh(timezone.now()),
        lambda: counting.wait(60) and players.erase(alice.player),
    )
    run_jobs()
    assert bob.season() == [(1, "bob", 100)]
