import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import copy_context
from types import SimpleNamespace

import pytest
from django.db import connection

from accounts.models import Player
from core import allowance, watching
from core.snapshots import snapshot
from core.watching import ASKED_AT, Fresh, Watched


class Scoreboard:
    """A table of one number, which takes `cost` seconds to check, on a clock of its own."""

    def __init__(self):
        self.now, self.cost, self.score, self.checks, self.made = 1000.0, 0.001, 0, 0, 0
        self.watched = Watched(most=2)

    def monotonic(self):
        self.now += 1e-6
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def check(self):
        self.checks += 1
        self.now += self.cost
        return str(self.score)

    def work_out(self, fingerprint):
        self.made += 1
        return self.score

    def look(self, fresh, asked_at=None):
        def in_a_lane():
            ASKED_AT.set(asked_at or self.monotonic())
            return self.watched.get("key", self.check, self.work_out, fresh)

        return copy_context().run(in_a_lane)


@pytest.fixture
def table(monkeypatch):
    table = Scoreboard()
    for module in (watching, allowance):
        fake = SimpleNamespace(monotonic=table.monotonic, sleep=table.sleep)
        monkeypatch.setattr(module, "time", fake)
    monkeypatch.setattr(watching, "snapshot", nullcontext)
    return table


def test_a_table_is_worked_out_once_for_each_change_and_never_lags_without_a_crowd(table):
    for score in (1, 2):
        table.score = score
        assert [table.look(Fresh.FOR_A_POLL) for _ in range(5)] == [score] * 5
    assert table.made == 2


def test_in_a_crowd_only_a_poll_gets_an_old_table_and_only_for_a_second(table):
    table.cost = 0.4
    table.look(Fresh.FOR_A_POLL)
    table.score = 1
    assert (table.look(Fresh.FOR_A_POLL), table.checks) == (0, 1)
    assert table.look(Fresh.AS_ASKED) == 1
    table.score = 2
    table.sleep(0.7)
    assert table.look(Fresh.FOR_A_POLL) == 2


def test_one_check_serves_all_who_were_already_waiting_unless_they_have_written_since(table):
    asked_at = table.monotonic()
    for _ in range(5):
        table.look(Fresh.AS_ASKED, asked_at)
    assert table.checks == 1
    table.score = 1
    assert table.look(Fresh.NOW, asked_at) == 1


def test_readers_on_other_threads_wait_for_the_one_who_works_it_out(table):
    together, asked_at = threading.Barrier(4), table.monotonic()

    def work_out(fingerprint):
        threading.Event().wait(0.02)
        table.made += 1

    def look(_):
        together.wait()
        table.look(Fresh.AS_ASKED, asked_at)

    table.watched.get("key", lambda: "older", lambda _: None)
    table.work_out, asked_at = work_out, table.monotonic()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(look, range(4)))
    assert table.made == 1


@pytest.mark.django_db(transaction=True)
def test_a_snapshot_holds_no_writer_up_and_does_not_see_them():
    def sign_up():
        Player.objects.create(username="ann")
        connection.close()

    with snapshot(), ThreadPoolExecutor(1) as pool:
        assert Player.objects.count() == 0
        pool.submit(sign_up).result()
        assert Player.objects.count() == 0
    assert Player.objects.count() == 1
