import re
import subprocess
from contextlib import contextmanager, suppress

import httpx
import psutil
import pytest
from packaging.utils import canonicalize_name

from tests import programs
from tests.drills.image import built_image
from tests.drills.players import Player
from tests.sites import DIRECT, ROOT
from tests.stores import free_port, wait_for

pytestmark = pytest.mark.skipif(not programs.IS_ROOT, reason="debootstrap needs root")


def versions_in(requirements):
    pins = re.findall(r"^([\w.-]+)==(\S+)", requirements, re.M)
    return {(canonicalize_name(name), version) for name, version in pins}


@contextmanager
def serving(image, port):
    """The image's own command, but on loopback."""
    command = image.inside(*image.config["Cmd"], "--host", "127.0.0.1", "--port", str(port))
    with psutil.Popen(command, env=image.env, stdin=subprocess.DEVNULL) as buildah:

        def is_ready():
            assert buildah.poll() is None
            ready = httpx.get(f"http://127.0.0.1:{port}/readyz", timeout=30, **DIRECT)
            return ready.json()["status"] == "ok"

        try:
            wait_for(is_ready, "the image's site", seconds=600, despite=[httpx.TransportError])
            yield buildah
        finally:
            with suppress(psutil.NoSuchProcess):
                for process in [*buildah.children(recursive=True), buildah]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()


# One test, so that the image is built once. It shares the cores with two other drills.
@pytest.mark.timeout(1800)
def test_the_image_has_the_locked_versions_and_serves_a_daily_as_its_own_user():
    port = free_port()
    with built_image() as image, serving(image, port) as buildah:
        installed = versions_in(image.run("pip", "freeze"))
        assert "django" in dict(installed)
        assert installed <= versions_in((ROOT / "requirements/base.txt").read_text())

        player = Player(f"http://127.0.0.1:{port}", "alice").sign_up().start().finish(52)
        assert player.session["status"] == "won"
        files = re.findall(r'"(/static/[^"]+)"', player.http.get("/").text)
        files.append(f"/results/{player.session['id']}/preview.png")
        assert {player.http.get(file).status_code for file in files} == {200}

        site = [each for each in buildah.children(recursive=True) if "buildah" not in each.name()]
        assert {process.uids().effective for process in site} == {10001}
        assert image.run("stat", "--format=%U", "/data/tens.sqlite3") == "tens"
        assert image.run("find", "/opt/tens", "-writable") == ""
        site[0].terminate()
        assert buildah.wait(60) == 0
