"""A ban or a deletion leaves vacancies in final tables, and a new day is added to its seasons."""

from contextlib import suppress

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services import players
from core import bulk_rows
from leaderboards.models import FinalRank, Season, Standing, Tally, Vacancy
from leaderboards.services import renumbering, seasons
from leaderboards.tasks import renumber_tables
from tests.callers import Caller, ban, run_jobs

SECONDS = {"ann": 10, "ben": 20, "cat": 20, "dan": 30}
TABLES = ("week/2026-12-22", "month/2026-12-01", "all/2026-12-01")
leaving = pytest.mark.parametrize("leave", [ban, players.erase])


def play_on(day, callers, clock):
    clock.set(f"{day}T12:00")
    for name, caller in callers.items():
        # Any deal has cleared cards, and so earned points, by the fourth move.
        caller.resign_after(clock, moves=4, seconds=SECONDS[name])


@pytest.fixture
def four(daily, clock):
    """They played two days of a month that is over."""
    callers = {name: Caller(name) for name in SECONDS}
    for day in ("2026-12-21", "2026-12-22"):
        play_on(day, callers, clock)
    clock.set("2027-01-01T12:00")
    run_jobs()
    return callers


def stored():
    standings = Standing.objects.values_list("season", "player", "rank", "points", "played", "wins")
    return set(standings), set(FinalRank.objects.values_list())


def assert_summing_afresh_changes_nothing():
    before = stored()
    Tally.objects.update(counted_edition=None)
    run_jobs()
    assert stored() == before


@leaving
@pytest.mark.parametrize(
    ("leavers", "ranks"),
    [(["ann"], [1, 1, 3]), (["ben"], [1, 2, 3]), (["ben", "ann"], [1, 2]), (["dan"], [1, 2, 2])],
)
def test_ranks_close_up_at_once_and_nobody_elses_row_is_written(four, leave, leavers, ranks):
    standings, finals = stored()
    for name in leavers:
        leave(four.pop(name).player)
    run_jobs()
    assert stored()[0] < standings
    assert stored()[1] < finals

    (last_name, last), wanted = list(four.items())[-1], list(zip(ranks, four, strict=True))
    for table in TABLES:
        reply = last.get(f"seasons/{table}/tens/").json()
        assert [(row["rank"], row["player"]) for row in reply["results"]] == wanted
        assert (reply["me"]["rank"], reply["count"]) == (ranks[-1], len(four))
    assert last.standings("challenges/2026-12-21/tens/") == wanted
    profile = last.get(f"players/{last_name}/").json()
    assert [row["rank"] for row in profile["recent"]] == [ranks[-1]] * 2
    assert profile["podiums"][ranks[-1] - 1] == 2
    results = last.get("me/export/").json()["results"]
    assert {day["final_rank"] for day in results["days"]} == {ranks[-1]}
    assert {season["rank"] for season in results["seasons"]} == {ranks[-1]}


@leaving
def test_the_daily_job_renumbers_the_stored_ranks_of_all_but_large_tables(four, leave, monkeypatch):
    leave(four["ann"].player)
    shown = four["dan"].season(TABLES[0])
    with monkeypatch.context() as patch:
        patch.setattr(renumbering, "MOST_PLAYERS", 2)
        renumber_tables()
    assert Vacancy.objects.count() == 2 + len(TABLES)
    renumber_tables()
    assert not Vacancy.objects.exists()
    assert sorted(FinalRank.objects.values_list("rank", flat=True)) == [1, 1, 1, 1, 3, 3]
    assert four["dan"].season(TABLES[0]) == shown
    assert_summing_afresh_changes_nothing()


@leaving
def test_a_new_day_after_a_withdrawal_is_added_to_what_is_left(four, leave, clock):
    leave(four.pop("ann").player)
    play_on("2027-01-01", four, clock)
    clock.set("2027-01-02T12:00")
    run_jobs()
    assert four["dan"].season(TABLES[2]) == [(1, "ben", 166), (1, "cat", 166), (3, "dan", 83)]
    renumber_tables()
    assert_summing_afresh_changes_nothing()


def test_a_new_day_is_counted_without_reading_the_days_or_the_months_before(four, clock):
    play_on("2026-12-23", four, clock)
    clock.set("2027-01-01T12:00")
    # They would change the sums if they were read.
    FinalRank.objects.update(points=1)
    Standing.objects.filter(season__period="month").update(played=50)
    run_jobs()
    assert four["ann"].season(TABLES[0])[0] == (1, "ann", 300)
    assert four["ann"].get(f"seasons/{TABLES[2]}/tens/").json()["me"]["played"] == 3


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("tables_written", [0, 1, 2])
def test_a_count_that_is_cut_short_never_adds_a_day_twice(four, clock, monkeypatch, tables_written):
    play_on("2026-12-23", four, clock)
    clock.set("2027-01-01T12:00")
    lives = iter(range(tables_written))

    def write_and_maybe_die(*arguments):
        count = bulk_rows.replace_rows(*arguments)
        if next(lives, None) is None:
            raise KeyboardInterrupt
        return count

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(seasons, "replace_rows", write_and_maybe_die)
        run_jobs()
        pytest.fail("The count was not cut short.")
    run_jobs()
    for table in TABLES:
        assert four["ann"].season(table)[0] == (1, "ann", 300)


def test_a_table_from_a_release_that_did_not_note_its_last_day_is_summed_afresh(four, clock):
    Season.objects.update(counted_through=None)
    play_on("2026-12-23", four, clock)
    clock.set("2027-01-01T12:00")
    run_jobs()
    for table in TABLES:
        assert four["ann"].season(table)[0] == (1, "ann", 300)


def test_a_ban_while_a_day_that_they_missed_is_counted_leaves_no_row(four, clock, monkeypatch):
    ann = four.pop("ann")
    play_on("2026-12-23", four, clock)
    clock.set("2027-01-01T12:00")

    def write_back_after_a_ban(old, new):
        """As on SQLite, where the sums are made first and written in later transactions."""
        count = bulk_rows.replace_rows(old, new)
        theirs = list(old.filter(player=ann.player, season__period="all"))
        if theirs:
            ban(ann.player)
            Standing.objects.bulk_create(theirs)
        return count

    with monkeypatch.context() as patch:
        patch.setattr(seasons, "replace_rows", write_back_after_a_ban)
        run_jobs()
    run_jobs()
    assert not ann.player.standings.exists()
    assert [rank for rank, *_ in four["dan"].season(TABLES[2])] == [1, 1, 3]


def test_a_ban_takes_as_many_queries_for_two_days_as_for_three(four, clock):
    play_on("2026-12-23", {"ann": four["ann"]}, clock)
    clock.set("2027-01-01T12:00")
    run_jobs()
    ban(four["dan"].player)
    counts = set()
    for name in ("ann", "ben"):
        with CaptureQueriesContext(connection) as queries:
            ban(four[name].player)
        counts.add(len(queries))
    assert len(counts) == 1
