"""Preparing challenges, and starting up."""

import time
from statistics import median

import psutil

from benchmarks.lab import Lab, report
from tests.sites import Site
from tests.stores import wait_for

RUNS = 5
PREPARE = """
import time
from games.tasks import prepare_challenges
Challenge.objects.all().delete()
began = time.perf_counter()
prepare_challenges()
print(time.perf_counter() - began)
"""


def measure_preparing(lab: Lab) -> None:
    site = lab.site()
    runs = [float(site.python(PREPARE)) for _ in range(RUNS)]
    figure = f"{median(runs):.1f} s ({min(runs):.1f} to {max(runs):.1f})"
    report("Preparing 14 days of seven variants", figure, "-", "under 5 s", max(runs) < 5)


def measure_serving(lab: Lab) -> None:
    site, starts = Site(lab.folder / "embedded", quiet=True), []
    for _ in ("first", "second"):
        began = time.perf_counter()
        with site:
            site.get("/").raise_for_status()
            starts.append(time.perf_counter() - began)
            wait_for(lambda: site.python("print(Challenge.objects.count())") == "98", "the worker")
            time.sleep(5)
            parent = psutil.Process(site.process.pid)
            family = [parent, *parent.children(recursive=True)]
            # Proportional set size counts a shared page once.
            megabytes = sum(process.memory_full_info().pss for process in family) / 2**20
    figure = f"{starts[0]:.1f} s the first time, {starts[1]:.1f} s after"
    report("tens serve to first page, embedded", figure, "-", "aiming at 5 s", max(starts) <= 5)
    report("Its idle memory", f"{megabytes:.0f} MB", "-", "aiming at 350 MB", megabytes <= 350)
