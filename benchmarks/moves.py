"""Moves a second, against stock Django REST framework and against the bare SQL."""

import asyncio
import re
import subprocess
import time
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks.client import Connection, Seat
from benchmarks.lab import Lab, endless_games, report, running, sql
from tests import programs

CONNECTIONS = 16
# Enough that nobody reaches the rate limit, which stays on.
PLAYERS = 320
# Short and many, since a shared machine changes its speed from one second to the next.
ROUNDS, SECONDS = 21, 1

# Prints the statements of one move as PostgreSQL received them, for a session that is at version 0.
CAPTURE = """
from django.db import connection
from django.test import Client
client = Client(headers={{"Host": "127.0.0.1"}})
client.cookies["sessionid"] = "{seat.login}"
def show(execute, sql, parameters, many, context):
    print(" ".join(connection.ops.compose_sql(sql, parameters).split()) + ";")
    return execute(sql, parameters, many, context)
with connection.execute_wrapper(show):
    body = {{"version": 0, "moves": ["{seat.script[0]}"]}}
    reply = client.post("/api/v1/sessions/{seat.session}/moves/", body, "application/json")
assert reply.status_code == 200
"""


async def _moves_a_second(port: int, seats: list[Seat], seconds: float) -> float:
    async def play(mine: list[Seat]) -> int:
        async with Connection(port) as connection:
            for count, seat in enumerate(cycle(mine)):
                if time.perf_counter() > end:
                    return count
                await connection.move(seat)
        raise AssertionError

    began = time.perf_counter()
    end = began + seconds
    counts = await asyncio.gather(*(play(seats[n::CONNECTIONS]) for n in range(CONNECTIONS)))
    # With the time that the last replies took, which would otherwise flatter the slower side.
    return sum(counts) / (time.perf_counter() - began)


def _pgbench_script(site: Any) -> str:
    """The move's own SQL, with a session for each client and a version that counts up."""
    [seat] = endless_games(site, 1)
    text = str(site.python(CAPTURE.format(seat=seat)))
    ids = f"SELECT md5(n::text)::uuid FROM generate_series(0, {CONNECTIONS - 1}) n"
    sql(
        site,
        f"CREATE TEMP TABLE copies AS SELECT s.*, i.md5 FROM games_gamesession s, ({ids}) i"
        f" WHERE s.id = '{seat.session}'",
        "UPDATE copies SET id = md5, version = 0, superseded = true",
        "ALTER TABLE copies DROP md5",
        "INSERT INTO games_gamesession SELECT * FROM copies",
    )
    text = re.sub(f"'{seat.session.replace('-', '-?')}'", "md5((:client_id)::text)", text)
    # pgbench would take the minutes of a time for a variable.
    text = re.sub(r"'[^']*:[^']*'::timestamptz", "now()", text)
    text, read = re.subn(r"(SELECT l\.[^;]*);", r"\1 \\gset", text)
    text, read_game = re.subn(r"(SELECT s\.[^;]*);", r"\1 \\gset", text)
    text, written = re.subn(r"\bversion = 1\b", "version = :version + 1", text)
    text, compared = re.subn(r"\bversion = 0\b", "version = :version", text)
    text, logged = re.subn(r"::uuid, 1, 0,", "::uuid, :version + 1, (:version)::int,", text)
    if (read, read_game, written, compared, logged) != (1, 1, 1, 1, 1):
        raise RuntimeError(f"The move's SQL has changed, and this script must follow:\n{text}")
    return text + "\n"


def _pgbench(site: Any, script: str) -> float:
    options = [
        "--no-vacuum",
        "--protocol=prepared",
        f"--client={CONNECTIONS}",
        f"--time={SECONDS}",
        "--file=-",
    ]
    command = [programs.find("pgbench"), *options, site.env["DATABASE_URL"]]
    output = subprocess.check_output(command, input=script, text=True)
    return float(output.split("tps = ")[1].split()[0])


def measure(lab: Lab) -> None:
    ours = lab.site()
    shared = {"DATABASE_URL": ours.env["DATABASE_URL"], "TENS_DATA_DIR": ours.env["TENS_DATA_DIR"]}
    stock = lab.site(DJANGO_SETTINGS_MODULE="benchmarks.stock.settings", **shared)
    with running(ours, stock):
        games = {site: endless_games(site, PLAYERS) for site in (ours, stock)}
        script = _pgbench_script(ours)
        rates: list[list[float]] = []
        # The first round warms both up, and is dropped.
        for seconds in [1] + [SECONDS] * ROUNDS:
            served = [asyncio.run(_moves_a_second(s.port, games[s], seconds)) for s in games]
            rates.append([*served, _pgbench(ours, script)])
    tens, baseline, bare = (median(column) for column in zip(*rates[1:], strict=True))
    ratio = median(ours / theirs for ours, theirs, _ in rates[1:])
    what = f"Daily moves a second, logged in, {CONNECTIONS} connections"
    report(
        what,
        f"{tens:.0f}",
        f"stock {baseline:.0f}: {ratio:.2f}x; version 1 2.7x",
        "3.3x or more",
        ratio >= 3.3,
    )
    report("The same", f"{tens:.0f}", f"pgbench {bare:.0f}: {tens / bare:.0%}; version 1 16 to 18%")
