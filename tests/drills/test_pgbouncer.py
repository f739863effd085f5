import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest
import redis

from tests import programs
from tests.drills import manual
from tests.drills.players import Player, race_in_view
from tests.drills.stack import clock_settings
from tests.sites import Site
from tests.stores import Redis, free_port, wait_for

# It forgets a connection's state after every transaction, as a busy pool does now and then.
ALWAYS_FORGETS = "server_reset_query_always = 1\n"


@pytest.fixture
def pooled_url(postgres, database_url):
    """The manual's DATABASE_URL, for a PgBouncer with the manual's file."""
    port = free_port()
    with TemporaryDirectory() as name:
        folder = Path(name)
        ours = {
            "port=5432 dbname=tens": f"port={postgres.port} dbname={database_url.split('/')[-1]}",
            "= 6432": f"= {port}",
            "/etc/pgbouncer": folder,
        }
        theirs = manual.linked_file("pgbouncer.ini").read_text()
        (folder / "pgbouncer.ini").write_text(manual.with_our_own(theirs, ours) + ALWAYS_FORGETS)
        (folder / "userlist.txt").write_text('"tens" "password"\n')
        folder.chmod(0o755)
        # It refuses to run as root.
        user = ["--user", "postgres"] if programs.IS_ROOT else []
        url = manual.setting("DATABASE_URL", like=":6432").replace(":6432", f":{port}")
        command = [programs.find("pgbouncer"), *user, folder / "pgbouncer.ini"]
        with subprocess.Popen(command) as pgbouncer:
            try:
                bare, despite = url.partition("?")[0], [psycopg.OperationalError]
                wait_for(lambda: psycopg.connect(bare), "PgBouncer", despite=despite).close()
                yield url
            finally:
                pgbouncer.kill()


def test_play_and_jobs_go_through_the_documented_pgbouncer(tmp_path, postgres, pooled_url):
    with Redis() as server, redis.from_url(server.url) as index:
        stores = {"DATABASE_URL": pooled_url, "REDIS_URL": server.url}
        site = Site(tmp_path, **stores, **clock_settings("2027-01-01T12:00")).with_a_head_start()
        # Yesterday is settled and ranked, and each board is indexed.
        demo = site.run("demo", "--players", "4", "--days", "2")
        assert demo.returncode == 0, demo.stderr
        index.flushall()
        with site:
            player = Player(site.url, "alice").sign_up().start().finish(6)
            board = player.get("challenges/2027-01-01/tens/leaderboard/")
            assert board["me"]["player"] == "alice"
            race_in_view(player, rival := Player(site.url, "bob").sign_up())
            wait_for(lambda: index.scan(_type="zset", count=1000)[1], "the index", seconds=180)
            wait_for(lambda: site.get("/readyz").json()["status"] == "ok", "the jobs", seconds=180)
            assert "Traceback" not in site.log

            rival.start().move()
            postgres.stop()
            try:
                assert site.get("/readyz").status_code == 503
            finally:
                postgres.start()
            assert rival.finish(3).session["version"] == 5
