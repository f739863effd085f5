"""Midnight: a thousand players start within half a minute, and play to the end."""

import asyncio
import random
import time
from statistics import quantiles

from benchmarks.client import Connection, Seat
from benchmarks.lab import Lab, new_players, report, wait_for_the_fortnight
from config.hosting import open_files

PLAYERS, ARRIVAL_SECONDS, SECONDS_A_MOVE = 1_000, 30, 2
RUNS = 3
SLOWEST_P99_MS = 250
# The search for the load at which it breaks goes in these steps, and no further.
STEP, MOST_PLAYERS = 250, 3_000


async def _play(port: int, seat: Seat, arrival: float, times: list[float]) -> None:
    await asyncio.sleep(arrival)
    async with Connection(port) as connection:
        # On a fixed timetable, so that a slow reply does not ease the load.
        began = time.monotonic()
        times.append(await connection.start(seat))
        for turn in range(1, len(seat.script) + 1):
            await asyncio.sleep(began + turn * SECONDS_A_MOVE - time.monotonic())
            times.append(await connection.move(seat))


def _holds(lab: Lab, players: int, target: str) -> bool:
    chance, times = random.Random(10), list[float]()

    async def everyone() -> list[BaseException | None]:
        games = [
            _play(site.port, seat, chance.uniform(0, ARRIVAL_SECONDS), times) for seat in seats
        ]
        return await asyncio.gather(*games, return_exceptions=True)

    with lab.site("serve") as site:
        seats = new_players(site, players)
        wait_for_the_fortnight(site)
        errors = [repr(error) for error in asyncio.run(everyone()) if error]
    cuts = [1000 * seconds for seconds in quantiles(times, n=100)]
    holds = not errors and cuts[98] < SLOWEST_P99_MS
    report(
        f"A midnight rush of {players:,} players, {len(times):,} requests",
        f"{len(errors)} errors {errors[:1] or ''}, p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms",
        "-",
        target,
        holds if target else None,
    )
    return holds


def measure(lab: Lab) -> None:
    open_files.raise_limit()
    runs = [_holds(lab, PLAYERS, f"no error, p99 under {SLOWEST_P99_MS} ms") for _ in range(RUNS)]
    # Upwards if it held every time, and otherwise downwards, until the answer changes.
    step, players = STEP if all(runs) else -STEP, PLAYERS
    while STEP <= (players := players + step) <= MOST_PLAYERS:
        if _holds(lab, players, target="") != all(runs):
            held, broke = sorted([players, players - step])
            report("The rush breaks", f"between {held:,} and {broke:,} players", "-")
            return
