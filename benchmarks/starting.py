"""Preparing challenges, and starting up."""

import os
import signal
import subprocess
import time
from statistics import median
from subprocess import PIPE, STDOUT

import psutil

from benchmarks.lab import Lab, report, wait_for_the_fortnight
from tests.drills.players import Player
from tests.sites import ROOT, Site
from tests.stores import free_port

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
    report("Preparing 14 days of every variant", figure, "-", "under 5 s", max(runs) < 5)


def measure_serving(lab: Lab) -> None:
    site, starts = Site(lab.folder / "embedded", quiet=True), []
    for _ in ("first", "second"):
        began = time.perf_counter()
        with site:
            site.get("/").raise_for_status()
            starts.append(time.perf_counter() - began)
            wait_for_the_fortnight(site)
            time.sleep(5)
            parent = psutil.Process(site.process.pid)
            family = [parent, *parent.children(recursive=True)]
            # Proportional set size counts a shared page once.
            megabytes = sum(process.memory_full_info().pss for process in family) / 2**20
    figure = f"{starts[0]:.1f} s the first time, {starts[1]:.1f} s after"
    report("tens serve to first page, embedded", figure, "-", "aiming at 5 s", max(starts) <= 5)
    report("Its idle memory", f"{megabytes:.0f} MB", "-", "aiming at 300 MB", megabytes <= 300)


def measure_fresh_clone(lab: Lab) -> None:
    """From `git clone`, through `make run`, to a guest's first move."""
    clone, port, began = lab.folder / "clone", free_port(), time.perf_counter()
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    run = ["make", "run", f"ARGS=--port {port}"]
    env = {"env": Site(lab.folder / "cloned").env, "start_new_session": True}
    with subprocess.Popen(run, cwd=clone, stdout=PIPE, stderr=STDOUT, text=True, **env) as make:
        try:
            next(line for line in make.stdout or [] if "is ready" in line)
            guest = Player(f"http://127.0.0.1:{port}", "guest")
            guest.http.get("/")
            guest.start().move()
            seconds = time.perf_counter() - began
        finally:
            os.killpg(make.pid, signal.SIGINT)
    report(
        "A fresh clone to its first move",
        f"{seconds:.0f} s",
        "-",
        "30 s",
        seconds <= 30,
    )


def measure_testing(lab: Lab) -> None:
    began = time.perf_counter()
    subprocess.run(["make", "test"], cwd=ROOT, check=True, capture_output=True)
    minutes = (time.perf_counter() - began) / 60
    report("make test", f"{minutes:.1f} min", "-", "about 3 min", minutes < 3.5)
