"""Does a site get slower as it gets older? Every route, and a ban, beside a new site's."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median
from typing import Any, NamedTuple

from benchmarks.lab import Lab, report

PLAYERS, DAYS = 1_000, 365
TURNS = 7
MOST_SLOWER = 2
NAMED = 8

# Prints the seconds and the rows written, with the job that follows, and is then rolled back.
REMOVE = """
import json, time
from django.db import connection, transaction
from django.utils import timezone
from accounts.services import moderation, players
from leaderboards.periods import first_day_with_open_points
from leaderboards.tasks import refresh_rankings
WRITTEN = "SELECT SUM(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_xact_user_tables"
def written():
    with connection.cursor() as cursor:
        return int(cursor.execute(WRITTEN).fetchone()[0])
boss, regular = Player.objects.get(username="regular-0"), Player.objects.get(username="regular-1")
with transaction.atomic():
    if {has_left}:
        recent = first_day_with_open_points(timezone.now())
        regular.entries.filter(challenge__date__gte=recent).update(listed=False)
    rows, began = written(), time.perf_counter()
    {action}
    refresh_rankings()
    print(json.dumps([time.perf_counter() - began, written() - rows]))
    transaction.set_rollback(True)
"""
REMOVALS = {
    "Banning": "moderation.set_banned(boss, regular, 'Why', banned=True)",
    "Deleting": "players.erase(regular)",
}


class Cost(NamedTuple):
    status: int
    ms: float
    megabytes: float


class Walker:
    """The near end of benchmarks/walker.py."""

    def __init__(self, process: Any) -> None:
        self.process = process
        self.routes: list[str] = json.loads(process.stdout.readline())

    def ask(self, route: str, *, with_memory: bool = False) -> Cost:
        print(json.dumps([route, with_memory]), file=self.process.stdin, flush=True)
        return Cost(*json.loads(self.process.stdout.readline()))


@contextmanager
def _walker(site: Any) -> Iterator[Walker]:
    code = "from benchmarks.walker import serve; serve()"
    command, pipe = [*site.tens, "shell", "--verbosity=0", "--command", code], subprocess.PIPE
    with subprocess.Popen(command, env=site.env, stdin=pipe, stdout=pipe, text=True) as process:
        yield Walker(process)


def walk(*sites: Any) -> dict[str, list[Cost]]:
    """By route, each site's median time, after one request that warms it and one for its memory."""
    with ExitStack() as exits:
        walkers, costs = [exits.enter_context(_walker(site)) for site in sites], {}
        for route in walkers[0].routes:
            turns = [[walker.ask(route) for walker in walkers] for _ in range(TURNS + 1)][1:]
            costs[route] = [
                walker.ask(route, with_memory=True)._replace(ms=median(cost.ms for cost in times))
                for walker, times in zip(walkers, zip(*turns, strict=True), strict=True)
            ]
            if len({cost.status for cost in costs[route]}) > 1:
                raise RuntimeError(f"The sites answer /{route} differently: {costs[route]}")
    return costs


def _report_walk(title: str, costs: dict[str, list[Cost]]) -> None:
    ratios = {route: old.ms / new.ms for route, (new, old) in costs.items()}
    slower = sorted(ratios, key=ratios.__getitem__, reverse=True)
    over = sum(ratio > MOST_SLOWER for ratio in ratios.values())
    refused = sum(new.status >= 400 for new, _ in costs.values())
    report(
        f"{title}: {len(costs)} addresses, of which {refused} refuse the request",
        f"median {median(ratios.values()):.2f}x, {over} over {MOST_SLOWER}x",
        "version 1's /admin/ 68x",
        f"none over {MOST_SLOWER}x",
        not over,
    )
    largest = max(costs, key=lambda route: costs[route][1].megabytes)
    for route in dict.fromkeys([*slower[: max(over, NAMED)], "admin/", largest]):
        new, old = costs[route]
        times = f"{old.ms:.0f} ms against {new.ms:.0f}: {ratios[route]:.1f}x"
        print(f"      /{route}  {times}; {old.megabytes:.1f} MB against {new.megabytes:.1f}")


def _measure(lab: Lab, players: int) -> None:
    new, old = (lab.site(TENS_RATE_LIMITS="off", TENS_METRICS_TOKEN="walker") for _ in range(2))
    for site, day_count in [(new, 1), (old, DAYS)]:
        past = f"add_a_past({players}, {day_count})"
        site.python(f"from benchmarks.aged_site import *; {past}; add_today()", seconds=3600)
    _report_walk(f"A year of {players:,} players a day, against their second day", walk(new, old))
    for name, action in REMOVALS.items():
        (seconds, rows), (_, final_rows) = (
            json.loads(old.python(REMOVE.format(action=action, has_left=has_left)))
            for has_left in (False, True)
        )
        report(
            f"{name} a regular of a year among {players:,}, with the job that follows",
            f"{seconds:.1f} s, {rows:,} rows written; {final_rows:,} if they missed this week",
            f"their results: {DAYS + 1}; everyone's: {players * (DAYS + 1):,}",
        )


def measure(lab: Lab) -> None:
    _measure(lab, PLAYERS)


def measure_ten_times(lab: Lab) -> None:
    _measure(lab, 10 * PLAYERS)
