"""Does anything slow down as a game gets long or a site gets large?"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from functools import partial
from statistics import median
from typing import Any

from benchmarks.client import Connection, Seat
from benchmarks.lab import Lab, endless_games, log_in, report, running, sql

SIZES = (1_000, 100_000, 1_000_000)
Request = Callable[[Connection], Awaitable[float]]


def _median_ms_in_turns(requests: list[tuple[Any, Request]], count: int) -> list[float]:
    async def run() -> list[list[float]]:
        async with AsyncExitStack() as exits:
            links = [await exits.enter_async_context(Connection(site.port)) for site, _ in requests]
            turn = list(zip(links, requests, strict=True))
            return [[await request(link) for link, (_, request) in turn] for _ in range(count)]

    # The first tenth warms up.
    return [
        1000 * median(column) for column in zip(*asyncio.run(run())[count // 10 :], strict=True)
    ]


def measure_moves(lab: Lab) -> None:
    empty, full = lab.site(TENS_RATE_LIMITS="off"), lab.demo(SIZES[-1])
    with running(empty, full):
        [fresh, long], [crowded] = endless_games(empty, 2), endless_games(full, 1)
        _median_ms_in_turns([(empty, lambda link: link.move(long))], 5_000)
        seats = [(empty, fresh), (empty, long), (full, crowded)]
        times = _median_ms_in_turns(
            [(s, partial(Connection.move, seat=seat)) for s, seat in seats], 400
        )
    for what, ms in [("after 5,000 actions", times[1]), ("among a million sessions", times[2])]:
        beside = f"new, on an empty site {times[0]:.2f} ms: {ms / times[0]:.2f}x"
        report(f"A move {what}", f"{ms:.2f} ms", beside, "at most 1.2x", ms <= 1.2 * times[0])
    sql(
        full,
        f"DELETE FROM games_action WHERE session_id = '{crowded.session}'",
        f"DELETE FROM games_gamesession WHERE id = '{crowded.session}'",
    )


async def _read_board(link: Connection, seat: Seat) -> float:
    route = f"challenges/{datetime.now(UTC).date()}/tens/leaderboard/"
    reply, seconds = await link.ask(seat, route)
    if not json.loads(reply)["me"]:
        raise RuntimeError("The board came without the caller's own rank.")
    return seconds


def measure_boards(lab: Lab) -> None:
    sites = [lab.demo(size) for size in SIZES]
    # Someone from the middle of the board, where counting in SQL would be slow.
    middle = "[Entry.objects.filter(challenge__variant='tens').order_by('sort_key')[{}].player]"
    seats = [
        log_in(site, middle.format(size // 2))[0] for site, size in zip(sites, SIZES, strict=True)
    ]
    with running(*sites):
        requests = [
            (s, partial(_read_board, seat=seat)) for s, seat in zip(sites, seats, strict=True)
        ]
        small, *larger = _median_ms_in_turns([*requests], 300)
    for size, ms in zip(SIZES[1:], larger, strict=True):
        beside = f"1,000 players {small:.1f} ms: {ms / small:.2f}x"
        report(
            f"The board with own rank, {size:,} players",
            f"{ms:.1f} ms",
            beside,
            "at most 1.3x",
            ms <= 1.3 * small,
        )
    seconds = lab.demo_seconds[SIZES[1]]
    report("tens demo, 100,000 players", f"{seconds:.0f} s", "-", "under 60 s", seconds < 60)
