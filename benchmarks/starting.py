"""Preparing challenges, and starting up."""

import time
from statistics import median

from benchmarks.lab import Lab, megabytes_of, report
from tests.sites import Site
from tests.stores import wait_for

RUNS = 3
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
    report("Preparing 14 days of every variant", figure, "-", "under 5 s", max(runs) < 5)


def measure_serving(lab: Lab) -> None:
    began = time.perf_counter()
    with Site(lab.folder / "embedded", quiet=True) as site:
        site.get("/").raise_for_status()
        seconds = time.perf_counter() - began
        wait_for(lambda: site.get("/readyz").json()["status"] == "ok", "every job to have run")
        megabytes = megabytes_of(site)
    report("A first start, to the first page", f"{seconds:.1f} s", "-", "5 s", seconds <= 5)
    report("Its idle memory", f"{megabytes:.0f} MB", "-", "300 MB", megabytes <= 300)
