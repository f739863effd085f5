"""How soon a move shows on a rival's stream, and how long a room takes to open."""

import asyncio
from statistics import median, quantiles

from benchmarks import racing
from benchmarks.client import Connection, Seat
from benchmarks.lab import Lab, new_players, report

RACES, MOST_P99_MS = 100, 250
ROOMS_OPENED = 100
# By stores: the settings, and the highest median for a lone race.
SITES = {
    "PostgreSQL and Redis": ({}, 100),
    "SQLite": ({"DATABASE_URL": "", "REDIS_URL": ""}, 250),
}


def measure(lab: Lab) -> None:
    for name, (stores, most_ms) in SITES.items():
        with lab.site("serve", TENS_RATE_LIMITS="off", **stores) as site:
            seats = new_players(site, 2 * RACES)
            lone = 1000 * median(asyncio.run(_race(site.port, seats[:2])))
            delays = asyncio.run(_race(site.port, seats))
            openings = asyncio.run(_open_rooms(site.port, seats[:ROOMS_OPENED]))
        what = f"{name}: a move's way to the rival"
        figure, target = f"median {lone:.0f} ms", f"{most_ms} ms"
        report(f"{what}, in a lone race", figure, "-", target, lone <= most_ms)
        cuts = [1000 * cut for cut in quantiles(delays, n=100)]
        figure = f"p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms, of {len(delays):,} moves"
        target = f"p99 {MOST_P99_MS} ms"
        report(f"{what}, in {RACES} races", figure, "-", target, cuts[98] <= MOST_P99_MS)
        figure = f"median {1000 * median(openings):.0f} ms, worst {1000 * max(openings):.0f} ms"
        report(f"{name}: opening {ROOMS_OPENED} rooms of Tens Out in turn", figure, "-")


async def _race(port: int, seats: list[Seat]) -> list[float]:
    return await racing.run(port, await racing.open_rooms(port, seats))


async def _open_rooms(port: int, seats: list[Seat]) -> list[float]:
    async with Connection(port) as connection:
        return [(await connection.ask(s, "races/", {"variant": "tens-out"}))[1] for s in seats]
