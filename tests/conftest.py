import functools
import gc
from datetime import UTC, date, datetime, timedelta
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import time_machine
from django.conf import settings
from django.core.cache import cache
from django.db import connection, transaction
from django.test import TransactionTestCase

from accounts.community import selectors as community
from core import throttling
from games import game_clock, moves_in_hand
from games.engine import difficulty
from games.models import Challenge, sessions
from games.services import publishing, starting
from games.sprints.services import starting as sprint_starting
from tests import prepared
from tests.boards import SEED
from tests.callers import Caller

TODAY = date(2027, 1, 1)
# Test after test draws the same deals.
GRADED_ONCE = SimpleNamespace(
    level=functools.cache(difficulty.level),
    makes_a_daily=functools.cache(difficulty.makes_a_daily),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        # After real commits, the whole database has to be put back.
        commits = any(mark.kwargs.get("transaction") for mark in item.iter_markers("django_db"))
        if commits or {"browser", "transactional_db"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.slow)
    # Nothing loaded so far is garbage, and walking it would take a tenth of the run.
    gc.freeze()
    gc.set_threshold(10_000)


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    @property
    def now(self):
        return datetime.now(UTC)

    def set(self, text):
        self.traveller.move_to(datetime.fromisoformat(text).replace(tzinfo=UTC))

    def advance(self, **span):
        self.traveller.shift(timedelta(**span))


def pytest_sessionstart():
    """Not a fixture: the manifest is read once, and collecting a test's imports can do that."""
    prepared.copy_static_files(settings.STATIC_ROOT)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, the tests begin with a copy of a database that has been migrated already."""
    if connection.vendor == "sqlite":
        prepared.copy_database(connection.settings_dict["TEST"]["NAME"])
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """After real commits, the first rows are put back, which is quicker than making them again."""
    with django_db_blocker.unblock(), connection.cursor() as cursor:
        first_rows = {}
        for table in connection.introspection.django_table_names(only_existing=True):
            cursor.execute(f'SELECT * FROM "{table}"')
            columns = [f'"{column[0]}"' for column in cursor.description]
            first_rows[table] = (columns, cursor.fetchall())

    def put_back(test):
        with transaction.atomic(), connection.cursor() as cursor:
            for table in first_rows:
                cursor.execute(f'DELETE FROM "{table}"')
            for table, (columns, rows) in first_rows.items():
                if rows:
                    names, places = ", ".join(columns), ", ".join(["%s"] * len(columns))
                    cursor.executemany(f'INSERT INTO "{table}" ({names}) VALUES ({places})', rows)

    with patch.object(TransactionTestCase, "_fixture_teardown", put_back):
        yield


@pytest.fixture(autouse=True)
def empty_cache():
    """With Redis, this empties the whole of its database."""
    cache.clear()
    throttling.counts_in.cache_clear()
    community.remember(None)
    moves_in_hand._held.clear()


def _repeatable_secrets(seed):
    chance = Random(seed)
    return SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())


@pytest.fixture
def repeatable_deals(monkeypatch):
    """Otherwise a test could fail on a rare deal, such as one whose first move clears nothing."""
    for number, module in enumerate((publishing, starting, sprint_starting, sessions), 1):
        monkeypatch.setattr(module, "secrets", _repeatable_secrets(number))
    monkeypatch.setattr(publishing, "difficulty", GRADED_ONCE)


@pytest.fixture
def clock(repeatable_deals, monkeypatch):
    """Stands still at noon on TODAY until it is moved."""
    # Or the machine's uptime would show each move of it as the clock being set.
    monkeypatch.setattr(game_clock, "_BOOT", "")
    with time_machine.travel(datetime(2027, 1, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture
def daily(db, clock):
    """Today's Tens, on the deck in tests.boards."""
    return Challenge.objects.create(date=TODAY, variant="tens", seed=SEED, difficulty=5)


@pytest.fixture
def guest(daily):
    return Caller()


@pytest.fixture
def alice(daily):
    return Caller("alice")


@pytest.fixture
def bob(daily):
    return Caller("bob")
