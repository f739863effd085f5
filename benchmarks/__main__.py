"""`make bench`, or `make bench ARGS="moves rush"` for some of it."""

import os
import platform
import sys
from contextlib import ExitStack
from importlib import import_module

import django
import psutil

import config  # noqa: F401

# In this order, since settling closes the day that the others measure.
SECTIONS = {
    "moves": "moves.measure",
    "rush": "rush.measure",
    "overload": "overload.measure",
    "neighbours-sqlite": "neighbours.measure_on_sqlite",
    "neighbours-postgresql": "neighbours.measure_on_postgresql",
    "tournament-sqlite": "tournament.measure_on_sqlite",
    "tournament-postgresql": "tournament.measure_on_postgresql",
    "races": "races.measure",
    "hosted": "hosted_room.measure",
    "streams": "streams.measure",
    "outages": "outages.measure",
    "preparing": "starting.measure_preparing",
    "serving": "starting.measure_serving",
    "clone": "starting.measure_fresh_clone",
    "testing": "starting.measure_testing",
    "first_load": "first_load.measure",
    "hints": "hints.measure",
    "sprint": "sprint.measure",
    "ping": "ping.measure",
    "ageing": "ageing.measure",
    "tenfold": "ageing.measure_ten_times",
    "boards": "scale.measure_boards",
    "depth": "scale.measure_moves",
    "settling": "settling.measure",
}


def main(wanted: list[str]) -> None:
    if unknown := set(wanted) - {*SECTIONS, "neighbours", "tournament"}:
        sys.exit(f"There is no section {unknown.pop()}: choose from {', '.join(SECTIONS)}.")
    # The sections borrow the tests' helpers, which import models.
    django.setup()
    memory = psutil.virtual_memory().total / 2**30
    print(f"{os.cpu_count()} cores, {memory:.0f} GiB, Python {platform.python_version()}")
    with ExitStack() as exits:
        lab = import_module("benchmarks.lab").Lab(exits)
        for name, target in SECTIONS.items():
            if {name, name.partition("-")[0]} & set(wanted) or not wanted:
                module, function = target.split(".")
                getattr(import_module(f"benchmarks.{module}"), function)(lab)


if __name__ == "__main__":
    main(sys.argv[1:])
