"""A day of a million players: its board and a move beside a thousand's, and then settling it."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from functools import partial
from statistics import median
from typing import Any

from benchmarks import large_sites
from benchmarks.client import Connection, Seat
from benchmarks.lab import Lab, endless_games, log_in, report, running

TURNS = 200
MOST_SECONDS_TO_SETTLE = 30
# Someone from the middle of the board, where counting in SQL would be slow.
IN_THE_MIDDLE = "[Entry.objects.order_by('sort_key')[Tally.objects.get().count // 2].player]"
# The worker's own tasks, an hour after the day's end, in a process of their own.
SETTLE = """
import datetime, json, resource, time, time_machine
from games.tasks import settle_challenges
from leaderboards.tasks import refresh_rankings
with time_machine.travel(Tally.objects.get().challenge.closes_at + datetime.timedelta(hours=1)):
    before, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    settle_challenges()
    refresh_rankings()
    seconds = time.perf_counter() - began
assert Standing.objects.count() == 3 * Entry.objects.filter(listed=True).count() > 0
print(json.dumps([seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024]))
"""

Request = Callable[[Connection, Seat], Awaitable[float]]


async def _median_ms_in_turns(request: Request, seats: dict[Any, Seat]) -> list[float]:
    async with AsyncExitStack() as exits:
        asks = [
            partial(request, await exits.enter_async_context(Connection(site.port)), seat)
            for site, seat in seats.items()
        ]
        turns = [[await ask() for ask in asks] for _ in range(TURNS)]
    # The first tenth warms up.
    return [1000 * median(column) for column in zip(*turns[TURNS // 10 :], strict=True)]


def _compare(what: str, request: Request, seats: dict[Any, Seat], most: float) -> None:
    few, many = asyncio.run(_median_ms_in_turns(request, seats))
    beside = f"among a thousand {few:.1f} ms: {many / few:.2f}x"
    title = f"{what}, among a million players"
    report(title, f"{many:.1f} ms", beside, f"at most {most}x", many <= most * few)


async def _read_board(link: Connection, seat: Seat) -> float:
    route = f"challenges/{datetime.now(UTC).date()}/tens/leaderboard/"
    reply, seconds = await link.ask(seat, route)
    if not json.loads(reply)["me"]:
        raise RuntimeError("The board came without the caller's own rank.")
    return seconds


def measure(lab: Lab) -> None:
    sites = [large_sites.a_thousand_today(lab), large_sites.a_million_today(lab)]
    with running(*sites):
        readers = {site: log_in(site, IN_THE_MIDDLE)[0] for site in sites}
        _compare("The board with one's own rank", _read_board, readers, 1.3)
        _compare("A move", Connection.move, {s: endless_games(s, 1)[0] for s in sites}, 1.2)
    seconds, megabytes = json.loads(sites[1].python(SETTLE))
    report(
        "Settling a million results, on a site's first day",
        f"{seconds:.1f} s, in {megabytes:.0f} MB more than the worker starts with",
        "-",
        f"{MOST_SECONDS_TO_SETTLE} s",
        seconds <= MOST_SECONDS_TO_SETTLE,
    )
