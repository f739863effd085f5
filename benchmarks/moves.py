"""Moves a second, against stock Django REST framework and against the bare SQL."""

import asyncio
import subprocess
import time
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks.client import Connection, Seat
from benchmarks.lab import Lab, endless_games, report, running, sql
from tests import programs

# The least ratio to stock, by the number of connections.
TARGETS = {16: 4.5, 64: 7}
# More would spend a round's one second on warming their connections up.
PGBENCH_CLIENTS = 16
# Enough that nobody reaches the rate limit, which stays on.
PLAYERS = 384
# Short and many, since a shared machine changes its speed from one second to the next.
ROUNDS, SECONDS = 7, 1

# What a lone move asks of the database, at its plainest, with a session for each client.
BARE_MOVE = r"""
SELECT l.session_data, p.* FROM accounts_login l JOIN accounts_player p ON p.id = l.player_id
    WHERE l.session_key = '{seat.login}' AND l.expire_date > now();
SELECT s.*, c.* FROM games_gamesession s JOIN games_challenge c ON c.id = s.challenge_id
    WHERE s.id = md5((:client_id)::text)::uuid \gset
WITH updated AS (
    UPDATE games_gamesession SET version = version + 1, line = 'pair 7H 3S', moved_at = now()
    WHERE id = md5((:client_id)::text)::uuid AND version = :version AND finished_at IS NULL
    RETURNING id, version
) INSERT INTO games_action (session_id, number, batch, move, at)
    SELECT id, version, version - 1, 'pair 7H 3S', now() FROM updated;
"""


async def moves_a_second(port: int, seats: list[Seat], connections: int) -> float:
    async def play(mine: list[Seat]) -> int:
        async with Connection(port) as connection:
            for count, seat in enumerate(cycle(mine)):
                if time.perf_counter() > end:
                    return count
                await connection.move(seat)
        raise AssertionError

    began = time.perf_counter()
    end = began + SECONDS
    counts = await asyncio.gather(*(play(seats[n::connections]) for n in range(connections)))
    # With the time that the last replies took, which would otherwise flatter the slower side.
    return sum(counts) / (time.perf_counter() - began)


def _pgbench_script(site: Any) -> str:
    [seat] = endless_games(site, 1)
    ids = f"SELECT md5(n::text)::uuid FROM generate_series(0, {PGBENCH_CLIENTS - 1}) n"
    sql(
        site,
        f"CREATE TEMP TABLE copies AS SELECT s.*, i.md5 FROM games_gamesession s, ({ids}) i"
        f" WHERE s.id = '{seat.session}'",
        "UPDATE copies SET id = md5, version = 0, superseded = true",
        "ALTER TABLE copies DROP md5",
        "INSERT INTO games_gamesession SELECT * FROM copies",
    )
    return BARE_MOVE.format(seat=seat)


def _pgbench(site: Any, script: str) -> float:
    options = [
        "--no-vacuum",
        "--protocol=prepared",
        f"--client={PGBENCH_CLIENTS}",
        f"--time={SECONDS}",
        "--file=-",
    ]
    command = [programs.find("pgbench"), *options, site.env["DATABASE_URL"]]
    output = subprocess.check_output(command, input=script, text=True)
    return float(output.split("tps = ")[1].split()[0])


def measure(lab: Lab) -> None:
    ours = lab.site()
    shared = {name: ours.env[name] for name in ("DATABASE_URL", "TENS_DATA_DIR")}
    stock = lab.site(DJANGO_SETTINGS_MODULE="benchmarks.stock.settings", **shared)
    with running(ours, stock):
        games = {site: endless_games(site, PLAYERS) for site in (ours, stock)}
        script = _pgbench_script(ours)
        for connections in TARGETS:
            rates = [
                [asyncio.run(moves_a_second(s.port, games[s], connections)) for s in games]
                + [_pgbench(ours, script)]
                for _ in range(ROUNDS + 1)
            ]
            # The first round warms both up, and is dropped.
            _report(connections, rates[1:])


def _report(connections: int, rates: list[list[float]]) -> None:
    tens, baseline, bare = (median(column) for column in zip(*rates, strict=True))
    ratio = median(ours / theirs for ours, theirs, _ in rates)
    report(
        f"Daily moves a second, logged in, {connections} connections",
        f"{tens:.0f}",
        f"stock {baseline:.0f}: {ratio:.2f}x; pgbench {bare:.0f}: {tens / bare:.0%}",
        f"{TARGETS[connections]}x stock or more",
        ratio >= TARGETS[connections],
    )
