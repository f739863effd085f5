"""How soon a move shows on a rival's stream, while many races run."""

import asyncio
from statistics import quantiles

from benchmarks import racing
from benchmarks.lab import Lab, new_players, report, serving

RACES, MOST_P99_MS = 100, 250


def _measure(lab: Lab, database: str, *, embedded: bool) -> None:
    with serving(lab.site(embedded=embedded, TENS_RATE_LIMITS="off")) as site:
        rooms = asyncio.run(racing.open_rooms(site.port, new_players(site, 2 * RACES)))
        delays = asyncio.run(racing.run(site.port, rooms))
    cuts = [1000 * cut for cut in quantiles(delays, n=100)]
    report(
        f"{database}: a move's way to the rival, in {RACES} races",
        f"p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms, of {len(delays):,} moves",
        "-",
        f"p99 {MOST_P99_MS} ms",
        cuts[98] <= MOST_P99_MS,
    )


def measure_on_sqlite(lab: Lab) -> None:
    _measure(lab, "SQLite", embedded=True)


def measure_on_postgresql(lab: Lab) -> None:
    _measure(lab, "PostgreSQL", embedded=False)
