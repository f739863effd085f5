"""Settling a day of a million results: on a site's first day, and again on its second."""

import json

from benchmarks.lab import Lab, report, sql

PLAYERS = 1_000_000
MOST_SECONDS = 30

# The worker's own tasks, an hour after the day's end, in a process of their own.
SETTLE = """
import datetime, json, resource, time, time_machine
from games.tasks import settle_challenges
from leaderboards.tasks import refresh_rankings
with time_machine.travel(datetime.datetime(2001, 1, {day} + 1, 1, tzinfo=datetime.UTC)):
    before, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    settle_challenges()
    refresh_rankings()
    seconds = time.perf_counter() - began
assert Standing.objects.filter(played={day}).count() == 3 * {players}
print(json.dumps([seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024]))
"""
# The demo's day is moved to a Monday, so that the next is in the same week and month.
MOVE_TO_MONDAY = (
    "UPDATE games_challenge SET date = '2001-01-01' WHERE variant = 'tens' AND id IN"
    " (SELECT challenge_id FROM leaderboards_tally)"
)
# The same players, with other scores.
PLAY_AGAIN = """
import secrets
from django.db.models import F, Value
from core.expressions import NewUUID
from core.bulk_rows import insert_selected
from leaderboards.services.demo_games import SESSION_COLUMNS
from leaderboards.services.entries import enter_unrecorded
monday = Challenge.objects.earliest("date")
tuesday = Challenge.objects.create(
    date="2001-01-02", variant="tens", seed=secrets.token_hex(32), difficulty=1
)
copy = {name: F(name) for name in SESSION_COLUMNS}
copy |= {"id": NewUUID(), "challenge_id": Value(tuesday.pk)}
copy["score_ms"] = F("score_ms") * 7919 % 200_003
insert_selected(GameSession, monday.sessions.all(), **copy)
enter_unrecorded(tuesday)
"""
# One attempt in twenty is left open, for settlement to end.
UNSETTLED = "SELECT id FROM games_challenge WHERE settled_at IS NULL"
LEFT_OPEN = f"player_id % 20 = 0 AND challenge_id IN ({UNSETTLED})"
REOPEN = (
    f"DELETE FROM leaderboards_entry WHERE {LEFT_OPEN}",
    "UPDATE games_gamesession SET status = 'playing', finished_at = NULL, score_ms = NULL"
    f" WHERE {LEFT_OPEN}",
    "VACUUM ANALYZE",
    "CHECKPOINT",
)
# The board as it would stand at midnight, without the games that are open.
INDEX = """
import datetime
from django.db import transaction
from leaderboards.services import entries, indexing
with transaction.atomic():
    entries.new_edition(Tally.objects.get(challenge__date="2001-01-0{day}"))
indexing.mend_indexes(datetime.datetime(2001, 1, {day}, 23, tzinfo=datetime.UTC))
"""


def measure(lab: Lab) -> None:
    site = lab.demo(PLAYERS)
    sql(site, MOVE_TO_MONDAY)
    for day, when in [(1, "on a site's first day"), (2, "over tables that hold a million already")]:
        if day == 2:
            site.python(PLAY_AGAIN, seconds=1800)
        sql(site, *REOPEN)
        site.python(INDEX.format(day=day))
        seconds, megabytes = json.loads(
            site.python(SETTLE.format(day=day, players=PLAYERS), seconds=1800)
        )
        report(
            f"Settling a million results, {when}",
            f"{seconds:.1f} s, in {megabytes:.0f} MB more than the worker starts with",
            "version 1's first day 45 s",
            f"{MOST_SECONDS} s",
            seconds <= MOST_SECONDS,
        )
