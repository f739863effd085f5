"""Sites to measure, on one durable PostgreSQL and one Redis."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import psycopg

from benchmarks.client import Connection, Seat
from games.engine.variants import VARIANTS
from tests.sites import Site
from tests.stores import Postgres, Redis, new_database, wait_for

# Runs inside a site. It logs players in without the cost of hashing a password for each.
LOG_IN = """
import json, secrets
from django.test import Client
from django.utils import timezone
from games.engine.position import deal
from games.engine.solver import solve
from games.engine.variants import HEADLINE
from games.services.publishing import todays_challenge
logins = []
for player in {players}:
    client = Client()
    client.force_login(player)
    logins.append([client.session.session_key, player.pk])
moves = solve(deal(HEADLINE, todays_challenge(HEADLINE, timezone.now()).deck)).moves
print(json.dumps([logins, [str(move) for move in moves]]))
"""


class Lab:
    def __init__(self, exits: ExitStack) -> None:
        self.exits = exits
        self.folder = Path(exits.enter_context(TemporaryDirectory()))
        self.postgres = exits.enter_context(Postgres(durable=True))
        self.redis = exits.enter_context(Redis())
        self.demo_seconds: dict[int, float] = {}
        self._demos: dict[int, Any] = {}
        self._count = 0

    def site(self, role: str = "web", **settings: str) -> Any:
        """Migrated and not yet running. Each has a Redis database of its own."""
        self._count += 1
        stores = {
            "DATABASE_URL": new_database(self.postgres.url),
            "REDIS_URL": f"{self.redis.url[:-1]}{self._count % 16}",
        }
        site = Site(self.folder / str(self._count), role=role, quiet=True, **stores | settings)
        site.run("migrate").check_returncode()
        return site

    def demo(self, players: int) -> Any:
        """A site where that many have played today. It is made once, and shared."""
        if players not in self._demos:
            site, began = self.site(TENS_RATE_LIMITS="off"), time.perf_counter()
            site.run("demo", "--players", str(players), "--days", "1").check_returncode()
            self.demo_seconds[players] = time.perf_counter() - began
            # What autovacuum would otherwise do in the middle of a measurement.
            sql(site, "VACUUM ANALYZE", "CHECKPOINT")
            self._demos[players] = site
        return self._demos[players]


def sql(site: Any, *statements: str) -> None:
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


def log_in(site: Any, players: str) -> list[Seat]:
    logins, solution = json.loads(site.python(LOG_IN.format(players=players)))
    return [Seat(login, player, script=solution) for login, player in logins]


def new_players(site: Any, count: int) -> list[Seat]:
    return log_in(
        site, f"[Player.objects.create(username=secrets.token_hex(8)) for _ in range({count})]"
    )


def endless_games(site: Any, count: int) -> list[Seat]:
    """Dailies that are played to one move short of the win, undone, and played again."""
    seats = new_players(site, count)

    async def start_all() -> None:
        async with Connection(site.port) as connection:
            for seat in seats:
                await connection.start(seat)
                seat.script = seat.script[:-1] + ["undo"] * (len(seat.script) - 1)

    asyncio.run(start_all())
    return seats


@contextmanager
def running(*sites: Any) -> Iterator[None]:
    with ExitStack() as exits:
        for site in sites:
            exits.enter_context(site)
        yield


def report(what: str, figure: str, beside: str, target: str = "", met: bool | None = None) -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"{what}\n    {figure}  |  {beside}  |  {target} {verdict}".rstrip(" |"), flush=True)
    # Since the last report. A virtual machine's host may give its cores to others.
    if (stolen := getattr(psutil.cpu_times_percent(), "steal", 0)) >= 5:
        print(f"    The host took {stolen:.0f}% of this machine's time meanwhile.", flush=True)


def wait_for_the_fortnight(site: Any) -> None:
    """So that the worker's search for deals is no part of what is measured."""
    whole = str(14 * len(VARIANTS))
    wait_for(lambda: site.python("print(Challenge.objects.count())") == whole, "the fortnight")
