"""Does a site get slower as it gets older? Every route, beside a new site's."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any, NamedTuple

from benchmarks import large_sites
from benchmarks.lab import Lab, report

TURNS, MORE_TURNS = 3, 9
MOST_SLOWER = 2


class Cost(NamedTuple):
    status: int
    ms: float


class Walker:
    """The near end of benchmarks/walker.py."""

    def __init__(self, process: Any) -> None:
        self.process = process
        self.routes: list[str] = json.loads(process.stdout.readline())

    def ask(self, route: str) -> Cost:
        print(json.dumps(route), file=self.process.stdin, flush=True)
        return Cost(*json.loads(self.process.stdout.readline()))


@contextmanager
def _walker(site: Any) -> Iterator[Walker]:
    code = "from benchmarks.walker import serve; serve()"
    command, pipe = [*site.tens, "shell", "--verbosity=0", "--command", code], subprocess.PIPE
    with subprocess.Popen(command, env=site.env, stdin=pipe, stdout=pipe, text=True) as process:
        yield Walker(process)


def _in_turns(new: Walker, old: Walker, route: str, turns: int) -> tuple[Cost, Cost]:
    """Each site's median time, after one request that warms it."""
    costs = [(new.ask(route), old.ask(route)) for _ in range(turns + 1)][1:]
    young, aged = (Cost(c[0].status, median(ms for _, ms in c)) for c in zip(*costs, strict=True))
    return young, aged


def measure(lab: Lab) -> None:
    sites, costs = (large_sites.two_days_old(lab), large_sites.a_year_old(lab)), {}
    with _walker(sites[0]) as new, _walker(sites[1]) as old:
        for route in new.routes:
            young, aged = costs[route] = _in_turns(new, old, route, TURNS)
            # So few turns may have met a hiccup.
            if aged.ms > MOST_SLOWER * young.ms:
                costs[route] = _in_turns(new, old, route, MORE_TURNS)
    unlike = {route: both for route, both in costs.items() if both[0].status != both[1].status}
    costs = {route: both for route, both in costs.items() if route not in unlike}
    ratios = {route: aged.ms / young.ms for route, (young, aged) in costs.items()}
    over = [route for route, ratio in ratios.items() if ratio > MOST_SLOWER]
    refused = sum(young.status >= 400 for young, _ in costs.values())
    report(
        f"A year of {large_sites.REGULARS:,} players a day, against their second day",
        f"median {median(ratios.values()):.2f}x, {len(over)} over {MOST_SLOWER}x",
        f"{len(costs)} addresses, of which {refused} refuse the request",
        f"none over {MOST_SLOWER}x",
        not over,
    )
    for route in over:
        young, aged = costs[route]
        print(f"      /{route}  {aged.ms:.0f} ms against {young.ms:.0f}: {ratios[route]:.1f}x")
    if unlike:
        raise RuntimeError(f"These are left out, since the sites answer differently: {unlike}")
