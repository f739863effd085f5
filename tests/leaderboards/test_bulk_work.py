"""Settling, banning and erasing: in short steps on SQLite, and with finished seasons left final."""

import re
from collections import Counter
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.services import players
from core import bulk_rows, bulk_work
from games.models import Challenge
from games.services import erasing, settling
from games.signals import challenge_closed
from games.tasks import settle_challenges
from leaderboards.models import Entry, FinalRank, FormerStanding, Tally
from leaderboards.selectors.vacancies import day_rank
from leaderboards.services import entries, ranking
from leaderboards.tasks import renumber_tables
from tests.callers import Caller, ban, run_jobs

DAYS = ("2026-12-30", "2026-12-31", "2027-01-01")
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks rows")


@pytest.fixture
def five(daily, clock):
    """They rank in this order each day. The last leaves the game open."""
    callers = [Caller(name) for name in ("ann", "ben", "cat", "dan", "eve")]
    for day in DAYS:
        clock.set(f"{day}T12:00")
        for place, caller in enumerate(callers[:-1]):
            caller.resign_after(clock, moves=1, seconds=10 + place)
        callers[-1].start()
        callers[-1].play(callers[-1].solution()[0])
    clock.set("2027-01-02T12:00")
    return callers


@pytest.fixture
def tiny_steps(monkeypatch):
    for module, name in [
        (bulk_rows, "ROWS_A_STEP"),
        (entries, "RESULTS_A_STEP"),
        (settling, "GAMES_A_STEP"),
        (erasing, "ACTIONS_A_STEP"),
    ]:
        monkeypatch.setattr(module, name, 1)


@contextmanager
def rows_written():
    """By transaction and table."""
    written, transactions = Counter(), [0]

    def count(execute, sql, *details):
        if sql.startswith("BEGIN") or not connection.connection.in_transaction:
            transactions[0] += 1
        before = connection.connection.total_changes
        result = execute(sql, *details)
        for table in ("finalrank", "standing", "entry", "gamesession"):
            if re.match(rf'(INSERT.{{0,12}}INTO|UPDATE|DELETE FROM) "?[a-z]+_{table}\b', sql):
                written[transactions[0], table] += connection.connection.total_changes - before
        return result

    with connection.execute_wrapper(count):
        yield written


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_no_transaction_grows_with_the_day_or_the_player(five, tiny_steps):
    with rows_written() as written:
        run_jobs()
        players.erase(five[0].player)
        run_jobs()
    assert {table for _, table in +written} == {"finalrank", "standing", "entry", "gamesession"}
    # A player's standings go with the account: two weeks, two months and all time at most.
    assert max(n for (_, table), n in written.items() if table not in ("standing", "entry")) == 1
    # An entry has its points kept, is unlisted, and is then deleted.
    assert max(rows for (_, table), rows in written.items() if table == "entry") == 3
    assert sorted(r for (_, table), r in written.items() if table == "standing")[-2] == 1
    assert five[1].standings() == [(1, "ben"), (2, "cat"), (3, "dan"), (4, "eve")]


@pytest.mark.django_db(transaction=True)
def test_settling_that_is_cut_short_is_finished_by_the_next_run(five, tiny_steps, monkeypatch):
    def be_killed(*arguments, **columns):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(ranking, "replace_rows", be_killed)
        with pytest.raises(KeyboardInterrupt):
            settle_challenges()
    assert not Challenge.objects.exclude(settled_at=None).exists()
    run_jobs()
    assert [points for *_, points in five[0].season("all/2027-01-02")] == [300, 240, 180, 120, 60]


def test_one_bad_day_holds_up_no_other(five):
    def fail_on_the_first(challenge, **kwargs):
        if str(challenge.date) == DAYS[0]:
            raise RuntimeError("A bad day")

    challenge_closed.connect(fail_on_the_first)
    try:
        with pytest.raises(RuntimeError, match="A bad day"):
            settle_challenges()
    finally:
        challenge_closed.disconnect(fail_on_the_first)
    settled = Challenge.objects.filter(variant="tens").exclude(settled_at=None).order_by("date")
    assert [str(challenge.date) for challenge in settled] == list(DAYS[1:])


@pytest.mark.parametrize("leave", [players.erase, ban])
def test_a_finished_months_points_are_final_and_a_running_ones_are_not(five, leave):
    run_jobs()
    leave(five[0].player)
    run_jobs()
    december = [(1, "ben", 160), (2, "cat", 120), (3, "dan", 80), (4, "eve", 40)]
    assert five[1].season("month/2026-12-01") == december
    january = [(1, "ben", 100), (2, "cat", 75), (3, "dan", 50), (4, "eve", 25)]
    assert five[1].season("month/2027-01-01") == january
    renumber_tables()
    assert set(FinalRank.objects.filter(entry__player=five[1].player).values_list("rank")) == {(1,)}


def test_an_unban_brings_back_the_points_of_a_finished_month(five):
    run_jobs()
    before = five[1].season("month/2026-12-01")
    for banned in (True, False):
        ban(five[2].player, banned=banned)
        run_jobs()
    assert five[1].season("month/2026-12-01") == before


def test_a_ban_takes_no_query_for_each_day(five, django_assert_max_num_queries):
    run_jobs()
    editions = set(Tally.objects.filter(count=5).values_list("edition", flat=True))
    five[0].player.sessions.update(verdict="disqualified")
    with django_assert_max_num_queries(12):
        entries.relist_player(five[0].player, timezone.now())
    renewed = set(Tally.objects.filter(count=4).values_list("edition", flat=True))
    assert len(renewed - editions) == len(DAYS)


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_between_any_two_steps_a_reader_sees_a_whole_table(five, tiny_steps, monkeypatch):
    run_jobs()
    last_day, seasons_seen, ranks_seen = Entry.objects.filter(challenge__date=DAYS[2]), [], set()

    def look(seconds=0):
        seasons_seen.append(tuple(five[1].season("all/2027-01-02")))
        ranks = last_day.filter(listed=True).order_by("sort_key").values_list(day_rank())
        ranks_seen.add(tuple(rank for (rank,) in ranks))

    with transaction.atomic():
        five[0].player.sessions.filter(challenge__date=DAYS[2]).update(verdict="disqualified")
        entries.relist(last_day)
    look()
    monkeypatch.setattr(bulk_work, "give_way", look)
    run_jobs()
    look()
    assert set(seasons_seen) == {seasons_seen[0], seasons_seen[-1]}
    assert seasons_seen[0] != seasons_seen[-1]
    assert ranks_seen == {(1, 2, 3, 4)}
    assert not FormerStanding.objects.exists()
