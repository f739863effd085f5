import subprocess
import sys
from pathlib import Path

import pytest

from tests.drills.players import Player
from tests.sites import Site

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)
# Most requests name things that exist, so that the fuzzer gets past the 404s.
CONFIG = """
[dictionaries.ids]
values = {ids}
[dictionaries.days]
values = ["{day}"]
[dictionaries.names]
values = ["demo-1", "alice"]
[parameters]
"path.id" = {{ dictionary = "ids", probability = 0.8 }}
"path.day" = {{ dictionary = "days", probability = 0.8 }}
"path.name" = {{ dictionary = "names", probability = 0.5 }}
"""


@pytest.mark.timeout(1600)
def test_no_5xx_and_no_reply_outside_the_schema(tmp_path, database_url):
    site = Site(tmp_path, DATABASE_URL=database_url, TENS_RATE_LIMITS="off")
    with site.with_a_head_start():
        assert site.run("demo", "--players", "60", "--days", "2").returncode == 0
        player = Player(site.url, "alice").sign_up().start().finish(2)
        made = [
            player.post("sessions/", {"variant": "nines"}),
            player.post("leagues/", {"name": "Ours"}),
        ]
        ids = [thing["id"] for thing in [player.session, *made]]
        (tmp_path / "schemathesis.toml").write_text(
            CONFIG.format(ids=ids, day=player.session["date"])
        )
        cookies = "; ".join(f"{name}={value}" for name, value in player.http.cookies.items())
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/schema/"),
            *("--seed=10", "--max-examples=60", f"--checks={CHECKS}", "--generation-database=none"),
            *("--phases=coverage,fuzzing", "--suppress-health-check=all", "--max-redirects=0"),
            *("-H", f"Cookie: {cookies}", "-H", f"X-CSRFToken: {player.csrf['X-CSRFToken']}"),
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=1500)
        assert done.returncode == 0, done.stdout[-9000:] + done.stderr
        assert "Traceback" not in site.log
