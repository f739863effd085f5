"""`make bench`, or `make bench ARGS="moves rush"` for some of it."""

import os
import platform
import signal
import sys
import time
import traceback
from contextlib import ExitStack
from importlib import import_module
from typing import Any, NoReturn

import django
import psutil

import config  # noqa: F401

# The large sites come last, since PostgreSQL goes on tidying them. Ageing comes before the
# neighbours, who change the site that they share.
SECTIONS = {
    "serving": "starting.measure_serving",
    "preparing": "starting.measure_preparing",
    "moves": "moves.measure",
    "rush": "rush.measure",
    "overload": "overload.measure",
    "tournament-sqlite": "tournament.measure_on_sqlite",
    "tournament-postgresql": "tournament.measure_on_postgresql",
    "hosted": "hosted_room.measure",
    "races-sqlite": "races.measure_on_sqlite",
    "races-postgresql": "races.measure_on_postgresql",
    "streams": "streams.measure",
    "first_load": "first_load.measure",
    "hints": "hints.measure",
    "ping": "ping.measure",
    "sprint": "sprint.measure",
    "building": "large_sites.build_all",
    "ageing": "ageing.measure",
    "neighbours-sqlite": "neighbours.measure_on_sqlite",
    "neighbours-postgresql": "neighbours.measure_on_postgresql",
    "million": "million.measure",
}
MOST_SECONDS_A_SECTION = 600


class Overran(SystemExit):
    """Unlike an Exception, it is not kept by whichever asyncio task is running."""


def _give_up(*signalled: object) -> NoReturn:
    raise Overran(f"The section took over {MOST_SECONDS_A_SECTION} s.")


def _completes(name: str, lab: Any) -> bool:
    module, function = SECTIONS[name].split(".")
    began, has_completed = time.monotonic(), False
    print(f"\n== {name}", flush=True)
    signal.alarm(MOST_SECONDS_A_SECTION)
    try:
        getattr(import_module(f"benchmarks.{module}"), function)(lab)
        has_completed = True
    except (Exception, Overran):
        traceback.print_exc()
    signal.alarm(0)
    ending = "took" if has_completed else "FAILED after"
    print(f"== {name} {ending} {time.monotonic() - began:.0f} s", flush=True)
    return has_completed


def main(wanted: list[str]) -> None:
    names = {name: {name, name.partition("-")[0]} for name in SECTIONS}
    if unknown := set(wanted).difference(*names.values()):
        sys.exit(f"There is no section {unknown.pop()}: choose from {', '.join(SECTIONS)}.")
    chosen = [name for name in SECTIONS if names[name] & set(wanted) or not wanted]
    # The sections borrow the tests' helpers, which import models.
    django.setup()
    began, memory = time.monotonic(), psutil.virtual_memory().total / 2**30
    print(f"{os.cpu_count()} cores, {memory:.0f} GiB, Python {platform.python_version()}")
    signal.signal(signal.SIGALRM, _give_up)
    with ExitStack() as exits:
        lab = import_module("benchmarks.lab").Lab(exits)
        failed = [name for name in chosen if not _completes(name, lab)]
    print(f"\nIn all {(time.monotonic() - began) / 60:.1f} min")
    if failed:
        sys.exit(f"These sections failed: {', '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
