import json
import re

from games.engine.variants import VARIANTS
from tests.drills.players import Player
from tests.drills.stack import compose_config, services
from tests.sites import ROOT
from tests.stores import wait_for


def test_the_file_is_valid_and_exposes_only_the_web():
    found = services()
    assert set(found) == {"web", "worker", "beat", "migrate", "backup", "postgres", "redis"}
    assert [name for name in found if found[name].get("ports")] == ["web"]
    for name in set(found) - {"migrate"}:
        assert (found[name]["restart"], "healthcheck" in found[name]) == ("unless-stopped", True)
        assert "container_name" not in found[name]
    assert re.findall("^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["tens"]


def test_the_backup_service_has_its_script_and_the_site_sees_its_dumps():
    def mounts(name):
        # The older Compose gives each as text.
        volumes = services()[name]["volumes"]
        pairs = (
            v.split(":") if isinstance(v, str) else (v["source"], v["target"]) for v in volumes
        )
        return {target: source for source, target, *_ in pairs}

    backup, mounted = services()["backup"], mounts("backup")
    assert backup["image"] == services()["postgres"]["image"]
    assert mounted[backup["entrypoint"][1]] == str(ROOT / "config/backups/dumps.sh")
    assert mounted["/tens/version.py"] == str(ROOT / "core/version.py")
    assert (
        mounted["/backups"] == mounts("web")["/data/backups"] == mounts("worker")["/data/backups"]
    )


def test_it_will_not_start_without_its_secrets():
    done = compose_config()
    assert (done.returncode != 0, "set it in .env" in done.stderr) == (True, True)


def test_each_services_own_command_and_health_check_work(stack):
    assert (stack.is_healthy("web"), stack.is_healthy("worker")) == (False, False)
    stack.start("web", "worker", "beat")
    for name in ("web", "worker", "beat"):
        wait_for(lambda name=name: stack.is_healthy(name), name)
    count, whole = "SELECT count(*) FROM games_challenge", [(14 * len(VARIANTS),)]
    wait_for(lambda: stack.sql(count) == whole, "the fortnight", seconds=180)

    player = Player(stack.url(), "alice").sign_up().start().finish(2)
    assert player.get("challenges/2027-01-01/tens/leaderboard/")["me"]["rank"] == 1
    assert stack.get("/readyz").json()["status"] == "ok"
    lines = [json.loads(line) for line in (stack.folder / "web.log").read_text().splitlines()]
    assert "/api/v1/sessions/<uuid:id>/moves/" in {line["route"] for line in lines}
