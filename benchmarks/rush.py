"""Midnight: a thousand players start within half a minute, and play to the end."""

import asyncio
import random
import time
from statistics import quantiles

from benchmarks.client import Connection, Seat
from benchmarks.lab import Lab, new_players, report, serving
from config.hosting import open_files

PLAYERS, ARRIVAL_SECONDS, SECONDS_A_MOVE = 1_000, 30, 2
RUNS = 3
SLOWEST_P99_MS = 250


async def _play(port: int, seat: Seat, arrival: float, times: list[float]) -> None:
    await asyncio.sleep(arrival)
    async with Connection(port) as connection:
        # On a fixed timetable, so that a slow reply does not ease the load.
        began = time.monotonic()
        times.append(await connection.start(seat))
        for turn in range(1, len(seat.script) + 1):
            await asyncio.sleep(began + turn * SECONDS_A_MOVE - time.monotonic())
            times.append(await connection.move(seat))


async def _everyone(port: int, seats: list[Seat], times: list[float]) -> list[str]:
    """Returns the errors."""
    chance = random.Random(10)
    games = [_play(port, seat, chance.uniform(0, ARRIVAL_SECONDS), times) for seat in seats]
    return [repr(error) for error in await asyncio.gather(*games, return_exceptions=True) if error]


def measure(lab: Lab) -> None:
    open_files.raise_limit()
    with serving(lab.site()) as site:
        seats = new_players(site, RUNS * PLAYERS)
        for run in range(RUNS):
            times = list[float]()
            errors = asyncio.run(_everyone(site.port, seats[run::RUNS], times))
            cuts = [1000 * seconds for seconds in quantiles(times, n=100)]
            report(
                f"A midnight rush of {PLAYERS:,} players, {len(times):,} requests",
                f"{len(errors)} errors {errors[:1] or ''}",
                f"p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms",
                f"no error, p99 under {SLOWEST_P99_MS} ms",
                not errors and cuts[98] < SLOWEST_P99_MS,
            )
