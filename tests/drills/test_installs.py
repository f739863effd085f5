import re
import subprocess
import sys

import pytest

from tests.drills.players import Player
from tests.sites import ROOT, Site
from tests.stores import wait_for


def files_in(folder):
    files = (file for file in folder.rglob("*") if "__pycache__" not in file.parts)
    return {file: file.stat().st_mtime_ns for file in files if file.is_file()}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_tens_serves_outside_the_checkout(tmp_path, source):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [venv / "bin/pip", "--quiet"]
    package = f"git+file://{ROOT}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("tens-*.whl")
    subprocess.run([*pip, "install", package], check=True)
    before = files_in(venv)

    # A bare PATH, so that there is no Node to lean on.
    with Site(tmp_path / "site", [str(venv / "bin/tens")], PATH=str(venv / "bin")) as site:
        files = re.findall(r'"(/static/[^"]+)"', site.get("/").text + site.get("/sw.js").text)
        assert {site.get(file).status_code for file in files} == {200}
        player = Player(site.url, "alice").sign_up().start().finish(1)
        assert site.get(f"/results/{player.session['id']}/preview.png").status_code == 200
        wait_for(lambda: site.get("/readyz").json()["status"] == "ok", "the worker")
    assert files_in(venv) == before
