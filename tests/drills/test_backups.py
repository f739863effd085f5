"""The procedures in docs/hosting/backups.md, each then checked by what players would see."""

import os
import subprocess
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
from PIL import Image

from core.backups import TIME_IN_NAME
from core.version import VERSION
from tests import programs
from tests.drills.players import Player
from tests.sites import ROOT, Site
from tests.stores import new_database, wait_for


def fill(site):
    assert site.run("demo", "--players", "30", "--days", "3").returncode == 0
    player = Player(site.url, "alice").sign_up().start().finish(2)
    player.post("leagues/", {"name": "Kitchen"})
    site.python(
        "Authenticator.objects.create(user=Player.objects.first(), type='totp', data={'a': 1})"
    )
    site.python(
        "from accounts.community.services.site import set_logo;"
        f"set_logo(None, open({str(ROOT / 'docs/table.png')!r}, 'rb'))"
    )
    return player


def what_players_see(player):
    today = date.fromisoformat(player.session["date"])
    boards = [f"challenges/{today - timedelta(days=ago)}/tens/" for ago in range(3)]
    routes = [*boards, *(f"{board}leaderboard/" for board in boards), "me/export/"]
    return [
        player.get(route) for route in [*routes, f"seasons/all/{today}/tens/", "players/demo-1/"]
    ]


def check_copy(copy, player, before):
    """With the old cookies, then with the password, and then with someone new."""
    player.http.base_url = copy.url
    assert what_players_see(player) == before
    assert Player(copy.url, "alice").log_in().start().session["id"] == player.session["id"]
    newcomer = Player(copy.url, "bob").sign_up().start().finish(1)
    assert newcomer.get(f"challenges/{player.session['date']}/tens/leaderboard/")["count"] == 32
    assert copy.python("print(Authenticator.objects.get().data)") == "{'a': 1}"
    icon = copy.get("/manifest.webmanifest").json()["icons"][0]["src"]
    assert Image.open(BytesIO(copy.get(icon).content)).getpixel((0, 0))[3] == 0
    assert "/site/" in icon


def refusal(done):
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def test_an_embedded_site_loses_its_database_and_gets_the_nightly_copy_back(tmp_path):
    site = Site(tmp_path).with_a_head_start()
    database, backups = tmp_path / "data/tens.sqlite3", tmp_path / "data/backups"
    with site:
        player = fill(site)
        before = what_players_see(player)
        # As if the first had been made on an earlier night.
        [first] = wait_for(lambda: list(backups.glob("2*")), "the first copy")
        first.rename(backups / "2020-01-01T030000Z-nightly")
        site.python("from config.tasks import tend_backups; tend_backups.delay()")
        wait_for(lambda: not list(backups.glob("2020*")), "the next, which outdates it")
        for file in (*database.parent.glob("tens.sqlite3*"), database.with_name("secret-key")):
            file.unlink()
        assert "The site is running" in refusal(site.run("restore"))

    assert "`tens restore`" in refusal(site.run("serve", "--port", str(site.port), seconds=120))
    assert not database.exists()
    database.write_text("nonsense" * 999)
    assert "run `tens restore`" in refusal(site.run("migrate"))
    assert site.run("restore").stdout.splitlines()[0].endswith("Z-nightly")
    with site:
        check_copy(site, player, before)


def test_an_embedded_backup_is_a_data_folder_that_can_move_to_postgresql(tmp_path, postgres):
    backup = tmp_path / "backup"
    with Site(tmp_path / "old").with_a_head_start() as site:
        player = fill(site)
        before = what_players_see(player)
        assert site.run("backup", str(backup)).returncode == 0
        assert "name a new folder" in site.run("backup", str(backup)).stderr

    stores = {"TENS_DATA_DIR": str(backup), "DATABASE_URL": new_database(postgres.url)}
    copy = Site(tmp_path / "new", **stores)
    done = copy.run("import_embedded")
    assert done.returncode == 0, done.stderr
    assert "already has players" in copy.run("import_embedded").stderr
    with copy:
        check_copy(copy, player, before)


class Dumps:
    """Compose's backup service, with its volume where the site's services have it."""

    def __init__(self, folder, database_url):
        self.folder, self.url = folder / "data/backups", urlsplit(database_url)
        self.folder.mkdir(parents=True)

    def run(self, *words):
        env = {
            "PATH": f"{Path(programs.find('pg_dump')).parent}:{os.environ['PATH']}",
            "PGHOST": self.url.hostname,
            "PGPORT": str(self.url.port),
            "PGUSER": self.url.username,
            "PGDATABASE": self.url.path[1:],
            "DUMP_FOLDER": self.folder,
            "VERSION_FILE": ROOT / "core/version.py",
        }
        command = ["bash", ROOT / "config/backups/dumps.sh", *words]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    def add(self, kind, **ago):
        file = self.folder / f"{datetime.now(UTC) - timedelta(**ago):{TIME_IN_NAME}}-{kind}.dump"
        file.write_text("no dump")
        return file


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(statement)


def test_compose_loses_its_database_and_gets_the_nightly_dump_back(tmp_path, database_url):
    dumps = Dumps(tmp_path, database_url)
    with Site(tmp_path, DATABASE_URL=database_url).with_a_head_start() as site:
        player = fill(site)
        before = what_players_see(player)
        assert "Backed up" in dumps.run("tend").stdout
        assert "The site is running" in refusal(dumps.run("restore"))

    sql(database_url, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    assert "run --rm backup restore" in refusal(site.run("migrate"))
    assert "the database is empty" in refusal(dumps.run("now"))
    assert "Z-nightly.dump" in dumps.run("restore").stdout.splitlines()[-1]
    with site:
        check_copy(site, player, before)


def test_compose_keeps_a_week_of_private_dumps_and_restores_no_bad_one(tmp_path, database_url):
    dumps = Dumps(tmp_path, database_url)
    kept, damaged = dumps.add("nightly", days=6), dumps.add("manual", days=3)
    for kind in ("nightly", "manual", "replaced"):
        dumps.add(kind, days=7)
    assert "for two days" in refusal(dumps.run("check"))
    assert "Nothing was changed" in refusal(dumps.run("restore"))

    sql(database_url, "INSERT INTO core_release VALUES ('10.0.0')")
    assert [bool(dumps.run("tend").stdout) for _ in range(2)] == [True, False]
    *older, new = sorted(dumps.folder.iterdir())
    assert (older, new.stat().st_mode & 0o777) == ([kept, damaged], 0o600)
    assert dumps.run("check").returncode == 0
    assert f"written by Tens 10.0.0, and this is Tens {VERSION}" in refusal(dumps.run("restore"))


@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
def test_no_command_uses_a_newer_releases_database(tmp_path, database_url, store):
    stores = {"DATABASE_URL": database_url} if store == "postgresql" else {}
    site = Site(tmp_path, **stores).with_a_head_start()
    site.python("Release.objects.create(version='10.0.0')")
    port = f"--port={site.port}"
    commands = [["web", port], ["beat"], ["migrate"], ["check_jobs"]]
    if not stores:
        commands = [["serve", port], ["worker"], ["backup"], ["invite"]]
    for command in commands:
        said = refusal(site.run(*command, seconds=120))
        assert f"written by Tens 10.0.0, and this is Tens {VERSION}" in said, command
