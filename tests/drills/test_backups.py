"""The procedures in docs/operations.md, each followed by a comparison of what players would see."""

import subprocess
from datetime import date, timedelta
from io import BytesIO

import pytest
from PIL import Image

from tests import programs
from tests.drills.players import Player
from tests.sites import ROOT, Site
from tests.stores import new_database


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


@pytest.mark.parametrize("destination", ["embedded", "postgresql"])
def test_an_embedded_backup_is_restored_or_moved_to_postgresql(tmp_path, postgres, destination):
    backup = tmp_path / "backup"
    with Site(tmp_path / "old").with_a_head_start() as site:
        player = fill(site)
        before = what_players_see(player)
        assert site.run("backup", str(backup)).returncode == 0
        assert "name a new folder" in site.run("backup", str(backup)).stderr

    copy = Site(tmp_path / "new", TENS_DATA_DIR=str(backup))
    if destination == "postgresql":
        copy.env["DATABASE_URL"] = new_database(postgres.url)
        done = copy.run("import_embedded")
        assert done.returncode == 0, done.stderr
        assert "already has players" in copy.run("import_embedded").stderr
    with copy:
        check_copy(copy, player, before)


def test_postgresql_is_dumped_and_restored(tmp_path, postgres, database_url):
    old, new = database_url, new_database(postgres.url)
    with Site(tmp_path, DATABASE_URL=old).with_a_head_start() as site:
        player = fill(site)
        before = what_players_see(player)
        dump = subprocess.check_output([programs.find("pg_dump"), "--format=custom", old])

    restore = [programs.find("pg_restore"), "--single-transaction", "--no-owner", "--dbname", new]
    subprocess.run(restore, input=dump, check=True)
    with Site(tmp_path, DATABASE_URL=new) as copy:
        check_copy(copy, player, before)
