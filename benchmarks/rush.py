"""Midnight: a thousand players start within half a minute, and play to the end."""

import asyncio
import random
import time
from statistics import quantiles

from benchmarks.client import Connection, Seat
from benchmarks.lab import Lab, new_players, report
from tests.stores import wait_for

PLAYERS, ARRIVAL_SECONDS, SECONDS_A_MOVE = 1_000, 30, 2


async def _play(port: int, seat: Seat, arrival: float, times: list[float]) -> None:
    await asyncio.sleep(arrival)
    async with Connection(port) as connection:
        # On a fixed timetable, so that a slow reply does not ease the load.
        began = time.monotonic()
        times.append(await connection.start(seat))
        for turn in range(1, len(seat.script) + 1):
            await asyncio.sleep(began + turn * SECONDS_A_MOVE - time.monotonic())
            times.append(await connection.move(seat))


def measure(lab: Lab) -> None:
    chance, times = random.Random(10), list[float]()

    async def everyone() -> list[BaseException | None]:
        games = [
            _play(site.port, seat, chance.uniform(0, ARRIVAL_SECONDS), times) for seat in seats
        ]
        return await asyncio.gather(*games, return_exceptions=True)

    with lab.site("serve") as site:
        seats = new_players(site, PLAYERS)
        wait_for(lambda: site.python("print(Challenge.objects.count())") == "98", "the fortnight")
        errors = [repr(error) for error in asyncio.run(everyone()) if error]
    cuts = [1000 * seconds for seconds in quantiles(times, n=100)]
    report(
        f"The midnight rush, {len(times):,} requests",
        f"{len(errors)} errors {errors[:1] or ''}, p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms",
        "-",
        "no error, p99 under 250 ms",
        not errors and cuts[98] < 250,
    )
