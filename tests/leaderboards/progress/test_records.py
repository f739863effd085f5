"""Practice records, and the page that shows them with a player's pace."""

import json
import random
import uuid
from functools import cache
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.engine.cards import PACK
from games.engine.variants import VARIANTS
from games.grades import grade
from games.models import Challenge, GameSession
from tests.boards import DECK, solution
from tests.history import days_before, play_out, played
from tests.pages import text_of

DAY_MS = 86_400_000
PAGE = "/statistics/thirteens/?mode=practice"


@cache
def deck_of(wanted, number=0):
    chance = random.Random(f"{wanted}{number}")
    while grade(VARIANTS["thirteens"], deck := tuple(chance.sample(PACK, len(PACK)))) != wanted:
        pass
    return deck


def upload(caller, deck, seconds, *, days_ago=0, moves=None, variant="thirteens", **more):
    moves = moves or solution(deck, variant)
    game = {"id": str(uuid.uuid4()), "variant": variant, "deck": deck, "moves": moves}
    game |= {"times_ms": [seconds * 1000] * len(moves), "age_ms": days_ago * DAY_MS}
    assert caller.post("practice/", game | more).status_code == 201


def records(caller, variant="thirteens"):
    found = caller.get(f"me/records/{variant}/").json()
    return found["best_ms"], [win["score_ms"] // 1000 for win in found["recent"]]


def test_bests_are_kept_by_difficulty_and_are_the_players_own(alice, bob, guest):
    upload(alice, deck_of("easy"), 45, days_ago=300)
    upload(alice, deck_of("hard"), 70, days_ago=2)
    upload(alice, deck_of("hard", 1), 60)
    upload(alice, deck_of("medium"), 5, moves=["resign"])
    assert records(alice) == ({"easy": 45_000, "hard": 60_000}, [70, 60])
    assert records(bob) == records(guest) == records(alice, "tens") == ({}, [])
    page = text_of(alice.page(PAGE))
    assert "Best practice 0:45.00" in page
    assert "Easy 0:45.00 Medium – Hard 1:00.00" in page
    assert "You won 2 of 3 games in the last 12 weeks." in page


def test_a_deal_that_was_seen_before_sets_no_record_and_no_pace(alice):
    upload(alice, deck_of("easy"), 45, days_ago=1)
    upload(alice, deck_of("easy"), 20)
    upload(alice, deck_of("medium"), 9, days_ago=1, moves=["resign"])
    upload(alice, deck_of("medium"), 21)
    upload(alice, deck_of("hard"), 22, seen_before=True)
    assert records(alice) == ({"easy": 45_000}, [45])
    assert "Your latest median is 0:45. You won 4 of 5" in text_of(alice.page(PAGE))


def test_the_first_try_counts_though_its_replay_is_uploaded_before_it(alice):
    upload(alice, deck_of("easy"), 20, seen_before=True)
    upload(alice, deck_of("easy"), 45, days_ago=1)
    assert records(alice) == ({"easy": 45_000}, [45])


def test_a_guests_records_join_the_account_and_its_export(alice, guest):
    upload(alice, deck_of("easy"), 45, days_ago=1)
    upload(guest, deck_of("easy", 1), 30)
    guest.log_in("alice")
    assert records(alice) == ({"easy": 30_000}, [45, 30])
    games = json.loads(alice.get("me/export/").getvalue())["games"]
    assert [game["record_grade"] for game in games] == ["easy", "easy"]


def test_an_upgrade_keeps_the_wins_that_were_first_tries(alice, bob, clock):
    Challenge.objects.update(settled_at=clock.now)
    for caller, seconds, days_ago in [(alice, 45, 30), (alice, 20, 1), (bob, 50, 1)]:
        upload(caller, deck_of("easy"), seconds, days_ago=days_ago)
    upload(alice, DECK, 30, variant="tens")
    GameSession.objects.update(record_grade=None)
    migration = import_module("games.migrations.0011_earlier_practice_records")
    migration.mark_first_tries(apps, SimpleNamespace(connection=connection))
    assert [records(alice)[0], records(bob)[0]] == [{"ungraded": 45_000}, {"ungraded": 50_000}]
    assert records(alice, "tens") == ({}, [])


@pytest.mark.parametrize(
    ("this_week", "change"), [(50, "20.0 s faster"), (75, "5.0 s slower"), (70, None)]
)
def test_pace_is_each_weeks_median_over_twelve_weeks(alice, this_week, change):
    for ago, seconds in [(82, 500), (81, 60), (80, 70), (79, 300), (20, 40), (1, this_week)]:
        played(alice.player, days_before(ago)[0], seconds=seconds)
    page = alice.page("/statistics/")
    assert "12 Oct: 1:10; 19 Oct: –;" in page
    assert page.count("<rect") == 12
    said = f"You are {change} than in the week of 12 October." if change else "Pace Your latest"
    assert said in text_of(page)


def test_one_streak_is_shown_and_explained(alice):
    play_out(alice.player, "WWWWWWW.WW")
    page = text_of(alice.page("/statistics/"))
    assert "Streak: 9 days Each daily that you win adds a day. Every seventh earns a rest" in page
    assert page.count("Streak") == 1
    assert "Streak" not in alice.page("/statistics/?mode=practice")


def test_the_page_reads_no_more_rows_after_a_long_history(alice, bob):
    def cost(caller, mode):
        def note(execute, sql, params, *more):
            queries.append((sql, params))
            return execute(sql, params, *more)

        path, queries = f"/statistics/thirteens/?mode={mode}", []
        caller.page(path)
        with connection.execute_wrapper(note):
            caller.page(path)
        reads = [query for query in queries if query[0].startswith("SELECT")]
        with connection.cursor() as cursor:
            return len(queries), sum(len(cursor.execute(*read).fetchall()) for read in reads)

    for caller, count in [(alice, 90), (bob, 400)]:
        for day in days_before(count)[::-10]:
            played(caller.player, day, variant="thirteens")
        for number, ago in enumerate(range(1, count, 100)):
            upload(caller, deck_of("easy", number), 60, days_ago=ago)
    for mode in ("daily", "practice"):
        assert cost(alice, mode) == cost(bob, mode)
