"""Sites to measure, embedded or on one durable PostgreSQL."""

import asyncio
import itertools
import json
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import psycopg

from benchmarks.client import Connection, Seat
from tests.sites import Site
from tests.stores import Postgres, Redis, new_database, wait_for

# Runs inside a site. It logs players in without the cost of hashing a password for each.
LOG_IN = """
import json, secrets
from django.db import transaction
from django.test import Client
from django.utils import timezone
from games.engine.position import deal
from games.engine.solver import solve
from games.engine.variants import HEADLINE
from games.services.publishing import todays_challenge
logins = []
with transaction.atomic():
    for player in {players}:
        client = Client()
        client.force_login(player)
        logins.append([client.session.session_key, player.pk])
moves = solve(deal(HEADLINE, todays_challenge(HEADLINE, timezone.now()).deck)).moves
print(json.dumps([logins, [str(move) for move in moves]]))
"""
# What a site does when it first starts.
FIRST_START = """
from django.core.management import call_command
from config.hosting.static_files import collect_if_changed
from config.stores.first_tables import make_if_new
from games.tasks import prepare_challenges
make_if_new()
call_command("migrate", verbosity=0)
prepare_challenges()
if {with_files}:
    collect_if_changed()
"""


class Lab:
    def __init__(self, exits: ExitStack) -> None:
        self.exits = exits
        self.folder = Path(exits.enter_context(TemporaryDirectory()))
        self.postgres = exits.enter_context(Postgres(durable=True))
        self._numbers = itertools.count()
        self._first_url = new_database(self.postgres.url)
        self._first_files = self.folder / "first/data"
        sites = [
            Site(self.folder / "first"),
            Site(self.folder / "second", DATABASE_URL=self._first_url),
        ]
        codes = [FIRST_START.format(with_files=wanted) for wanted in (True, False)]
        with ThreadPoolExecutor() as pool:
            list(pool.map(Site.python, sites, codes))

    def site(self, *, embedded: bool = False, **settings: str) -> Any:
        """A new site's web server, not yet running. Its fortnight of dailies is prepared."""
        if not embedded:
            database = new_database(self.postgres.url, self._first_url.rpartition("/")[2])
            redis = self.exits.enter_context(Redis())
            settings = {"DATABASE_URL": database, "REDIS_URL": redis.url} | settings
        site = Site(self.folder / str(next(self._numbers)), role="web", quiet=True, **settings)
        shutil.copytree(self._first_files, site.folder / "data")
        return site


@contextmanager
def serving(site: Any) -> Iterator[Any]:
    """With its worker too, which has run every job once."""
    site.role = "serve"
    with site:
        wait_for(lambda: site.get("/readyz").json()["status"] == "ok", "the worker", seconds=180)
        yield site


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


def megabytes_of(site: Any) -> float:
    """The proportional set size of its processes, which counts a shared page once."""
    parent = psutil.Process(site.process.pid)
    family = [parent, *parent.children(recursive=True)]
    return float(sum(process.memory_full_info().pss for process in family) / 2**20)


def report(what: str, figure: str, beside: str, target: str = "", met: bool | None = None) -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"{what}\n    {figure}  |  {beside}  |  {target} {verdict}".rstrip(" |"), flush=True)
    # Since the last report. A virtual machine's host may give its cores to others.
    if (stolen := getattr(psutil.cpu_times_percent(), "steal", 0)) >= 5:
        print(f"    The host took {stolen:.0f}% of this machine's time meanwhile.", flush=True)
