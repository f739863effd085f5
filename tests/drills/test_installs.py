import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from core.version import VERSION
from tests import prepared
from tests.drills.players import Player, begin_race
from tests.sites import MANAGE, ROOT, Site
from tests.stores import Postgres, Redis, wait_for

# The tests of what leans hardest on a library: log-ins, chat, pictures, push, ratings, the schema.
LEAN_ON_LIBRARIES = [
    "tests/accounts",
    "tests/core",
    "tests/config/test_conventions.py",
    "tests/config/test_hardening.py",
    "tests/frontend/test_scripts.py",
    "tests/leaderboards/progress/reminders",
    "tests/leaderboards/test_ratings.py",
]


def files_in(folder):
    files = (file for file in folder.rglob("*") if "__pycache__" not in file.parts)
    return {file: file.stat().st_mtime_ns for file in files if file.is_file()}


def pins(text):
    found = re.findall(r"^([\w.-]+)==([\w.]+)", text, re.MULTILINE)
    return {(re.sub(r"[_.]", "-", name.lower()), version) for name, version in found}


def install_as_the_manual_says(venv):
    """Its own lines, with another folder for /opt/tens."""
    manual = "".join(page.read_text() for page in sorted((ROOT / "docs").rglob("*.md")))
    block = re.search(
        r"^python3 -m venv /opt/tens\n(/opt/tens/bin/pip .*\n)+", manual, re.MULTILINE
    )
    # Compiling every library would be most of the time.
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "PIP_COMPILE": "0", "PIP_QUIET": "1"}
    lines = block[0].replace("/opt/tens", str(venv))
    subprocess.run(["sh", "-ec", lines], cwd=ROOT, env=env, check=True)


@pytest.mark.parametrize("source", ["manual", "git"])
def test_an_installed_tens_serves_outside_the_checkout(tmp_path, source):
    venv = tmp_path / "venv"
    pip = [sys.executable, "-m", "pip", "--python", venv]
    if source == "manual":
        install_as_the_manual_says(venv)
        installed = subprocess.check_output([*pip, "freeze"], text=True)
        locked = pins((ROOT / "requirements/base.txt").read_text())
        assert {pin for pin in locked if pin[0] == "django"} < pins(installed) <= locked
    else:
        # The newest libraries that we allow, as pip would choose them.
        prepared.new_environment(venv, "--requirements", ROOT / "pyproject.toml")
        subprocess.run(
            [*pip, "install", "--quiet", "--no-compile", f"git+file://{ROOT}"], check=True
        )
    before = files_in(venv)

    assert subprocess.check_output([venv / "bin/tens", "--version"], text=True) == f"{VERSION}\n"
    assert list(venv.glob(f"lib/*/site-packages/tens-{VERSION}.dist-info"))

    # A bare PATH, so that there is no Node to lean on.
    tens, path = [str(venv / "bin/tens")], str(venv / "bin")
    play_a_daily_and_a_race(Site(tmp_path / "embedded", tens, PATH=path))
    with Postgres() as postgres, Redis() as redis:
        stores = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        play_a_daily_and_a_race(Site(tmp_path / "servers", tens, PATH=path, **stores))
    assert files_in(venv) == before


def test_the_lowest_libraries_that_we_allow_work(tmp_path, database_url):
    libraries = tmp_path / "libraries"
    lowest = ["--resolution=lowest-direct", "--requirements", ROOT / "pyproject.toml"]
    prepared.uv("pip", "install", "--python", sys.executable, "--target", libraries, *lowest)
    # They come before the locked ones, which leaves the tools that run the tests.
    path = {"PYTHONPATH": str(libraries)}

    with Redis() as redis:
        stores = {"DATABASE_URL": database_url, "REDIS_URL": redis.url}
        site = Site(tmp_path / "site", MANAGE, **stores, **path)
        assert site.python("import allauth; print(allauth.__file__)").startswith(str(libraries))
        play_a_daily_and_a_race(site)
    assert "Traceback" not in site.log

    env = os.environ | path | {"XDG_CACHE_HOME": str(tmp_path), "DATABASE_URL": "", "REDIS_URL": ""}
    tests = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-m", "not slow"]
    assert subprocess.run([*tests, *LEAN_ON_LIBRARIES], cwd=ROOT, env=env).returncode == 0


def play_a_daily_and_a_race(site):
    with site:
        files = re.findall(r'"(/static/[^"]+)"', site.get("/").text + site.get("/sw.js").text)
        assert {site.get(file).status_code for file in files} == {200}
        player = Player(site.url, "alice").sign_up().start().finish(1)
        assert site.get(f"/results/{player.session['id']}/preview.png").status_code == 200
        rival = Player(site.url, "bob").sign_up()
        race = begin_race(player, rival)
        player.finish(1)
        rival.finish(0)
        route = f"races/{race['id']}/"
        wait_for(lambda: player.get(route)["status"] == "finished", "the race's end")
        assert [racer["score_ms"] > 0 for racer in player.get(route)["racers"]] == [True, True]
        assert site.get(f"/{route}result/").status_code == 200
        wait_for(lambda: site.get("/readyz").json()["status"] == "ok", "the worker")
