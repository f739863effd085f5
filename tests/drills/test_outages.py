"""The site says truly what is wrong, and an outage ends when its cause does."""

import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest

from tests.callers import PASSWORD
from tests.drills.players import Player
from tests.drills.stack import clock_settings
from tests.sites import Site
from tests.stores import Postgres, wait_for


def try_a_move(player):
    body = {"version": player.session["version"], "moves": ["hint"]}
    route = f"/api/v1/sessions/{player.session['id']}/moves/"
    reply = player.http.post(route, json=body, headers=player.csrf)
    if reply.is_success:
        player.session = reply.json()
    return reply


def test_the_first_move_after_a_long_outage_of_postgresql_goes_through(stack):
    stack.start("web")
    player = Player(stack.url(), "alice").sign_up().start()
    stack.postgres.stop()
    try:
        # Long enough for a pool that doubles its delay to be resting when the server is back.
        end = time.monotonic() + 18
        while time.monotonic() < end:
            assert try_a_move(player).status_code == 503
    finally:
        stack.postgres.start()
    assert try_a_move(player).status_code == 200


def test_a_frozen_postgresql_is_reported_and_no_move_is_lost(stack):
    stack.start("web", "worker", "beat")
    player = Player(stack.url(), "alice").sign_up().start()
    wait_for(lambda: stack.is_healthy("worker"), "the jobs")
    stack.postgres.signal(signal.SIGSTOP)
    try:
        # Enough to use up the pool's connections.
        for _ in range(8):
            reply = stack.get("/readyz")
            assert reply.status_code == 503
            assert reply.json()["database"] == "away"
        assert stack.get("/healthz").status_code == 200
        assert not stack.is_healthy("worker")
        assert try_a_move(player).status_code == 503
    finally:
        stack.postgres.signal(signal.SIGCONT)
    assert try_a_move(player).json()["version"] == 1
    assert stack.get("/readyz").status_code == 200


def test_a_locked_sqlite_is_reported(tmp_path):
    with Site(tmp_path).with_a_head_start() as site:
        blocker = sqlite3.connect(tmp_path / "data/tens.sqlite3", timeout=60, isolation_level=None)
        blocker.execute("BEGIN IMMEDIATE")
        assert site.get("/readyz").status_code == 503
        assert site.get("/leaderboard/").status_code == 200
        blocker.close()
        assert site.get("/readyz").status_code == 200


@pytest.fixture
def small_disk():
    # Not under pytest's folder, which PostgreSQL's user may not enter.
    with TemporaryDirectory(prefix="tens-disk-") as disk:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk]).returncode:
            pytest.skip("only root may mount a small disk to fill")
        yield Path(disk)
        subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(disk):
    def fill():
        with suppress(OSError), (disk / "filler").open("ab", buffering=0) as file:
            for _ in range(20_000):
                file.write(bytes(4096))

    fill()
    yield fill
    (disk / "filler").unlink()


def check_a_full_disk(site, disk):
    player = Player(site.url, "alice").sign_up().start()
    wait_for(lambda: site.get("/readyz").json()["status"] == "ok", "the jobs")
    with filled(disk) as fill_again:
        # Space that a file already holds is used up first.
        for _ in range(550):
            fill_again()
            if (move := try_a_move(player)).status_code != 200:
                break
        assert move.status_code == 503
        assert "disk is full" in move.json()["detail"]
        assert site.get("/readyz").json() == {"status": "unavailable", "database": "full"}
        assert "disk is full" in site.run("check_jobs").stderr
        pages = ["/leaderboard/", "/api/v1/challenges/today/", "/statistics/"] * 12
        assert {site.get(page).status_code for page in pages} == {200}
        other = Player(site.url, "alice")
        other.http.get("/")
        form = {"login": "alice", "password": PASSWORD}
        login = other.http.post("/accounts/login/", data=form, headers=other.csrf)
        assert login.status_code in (302, 503)
        # The worker gets a message every two seconds.
        time.sleep(5)
    assert try_a_move(player).status_code == 200
    wait_for(lambda: site.get("/readyz").json()["status"] == "ok", "the jobs to recover")
    assert "restarting it" not in site.log


def test_a_full_disk_under_sqlite(tmp_path, small_disk):
    with Site(tmp_path, TENS_DATA_DIR=str(small_disk / "data")).with_a_head_start() as site:
        check_a_full_disk(site, small_disk)


@pytest.fixture
def small_database(small_disk):
    """The URL of a PostgreSQL database whose tables are on the small disk."""
    folder = small_disk / "tables"
    folder.mkdir()
    shutil.chown(folder, "postgres")
    with Postgres() as postgres:
        with psycopg.connect(postgres.url, autocommit=True) as server:
            # Or chance would decide whether new connections are refused, as after ANALYZE below.
            server.execute("ALTER SYSTEM SET autovacuum = off")
            server.execute("SELECT pg_reload_conf()")
            server.execute(f"CREATE TABLESPACE small LOCATION '{folder}'")
            server.execute("CREATE DATABASE tens TABLESPACE small")
        yield f"{postgres.url.rpartition('/')[0]}/tens"


def test_a_full_disk_under_postgresql(tmp_path, small_disk, small_database):
    with Site(tmp_path, DATABASE_URL=small_database).with_a_head_start() as site:
        check_a_full_disk(site, small_disk)


def test_a_postgresql_too_full_to_take_a_connection_says_so(tmp_path, small_disk, small_database):
    site = Site(tmp_path, DATABASE_URL=small_database)
    assert site.run("migrate").returncode == 0
    with psycopg.connect(small_database, autocommit=True) as database:
        # Outdates the server's cache of its catalogue, which the next connection has to write.
        database.execute("ANALYZE")
    with filled(small_disk):
        with pytest.raises(psycopg.OperationalError, match="could not write init file"):
            psycopg.connect(small_database)
        assert "disk is full" in site.run("check_jobs").stderr


def test_a_server_whose_clock_is_set_back_gives_no_better_score(tmp_path):
    site = Site(tmp_path, **clock_settings("2027-01-01T12:00")).with_a_head_start()
    with site:
        player = Player(site.url, "alice").sign_up().start()
        began = time.monotonic()
        for _ in range(12):
            player.move()
    site.env["CLOCK_SHIFT_SECONDS"] = str(float(site.env["CLOCK_SHIFT_SECONDS"]) - 30)
    with site:
        least_ms = 1000 * (time.monotonic() - began)
        won = player.finish(52).session
        assert won["score_ms"] + won["given_back_ms"] > least_ms
        assert player.get("challenges/2027-01-01/tens/leaderboard/")["me"]["listed"]
