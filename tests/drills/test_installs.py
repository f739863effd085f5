import re
import subprocess
import sys

import pytest

from tests.drills.players import Player, begin_race
from tests.sites import ROOT, Site
from tests.stores import Postgres, Redis, wait_for


def files_in(folder):
    files = (file for file in folder.rglob("*") if "__pycache__" not in file.parts)
    return {file: file.stat().st_mtime_ns for file in files if file.is_file()}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_tens_serves_outside_the_checkout(tmp_path, source):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [venv / "bin/pip", "--quiet"]
    if source == "wheel":
        # As the image is built: the locked requirements, and nothing that the tests bring along.
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        subprocess.run([*pip, "install", "-r", ROOT / "requirements/base.txt"], check=True)
        subprocess.run([*pip, "install", "--no-deps", *tmp_path.glob("tens-*.whl")], check=True)
    else:
        subprocess.run([*pip, "install", f"git+file://{ROOT}"], check=True)
    before = files_in(venv)

    play_a_daily_and_a_race(tmp_path / "embedded", venv)
    with Postgres() as postgres, Redis() as redis:
        play_a_daily_and_a_race(
            tmp_path / "servers", venv, DATABASE_URL=postgres.url, REDIS_URL=redis.url
        )
    assert files_in(venv) == before


def play_a_daily_and_a_race(folder, venv, **stores):
    # A bare PATH, so that there is no Node to lean on.
    with Site(folder, [str(venv / "bin/tens")], PATH=str(venv / "bin"), **stores) as site:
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
