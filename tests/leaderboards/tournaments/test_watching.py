"""Standings that many watch."""

import re
from contextvars import copy_context
from time import monotonic
from unittest.mock import Mock

import pytest
from django.db import connection
from django.utils import timezone

from accounts.services import players
from config.http import costly_pages
from core import bulk_rows, watching
from core.allowance import Allowance
from leaderboards.selectors import paging
from leaderboards.tournaments.errors import TournamentRefusal
from leaderboards.tournaments.selectors import standings
from leaderboards.tournaments.services import finishing
from tests.callers import Caller, ban, error_of
from tests.pages import text_of

PARTS = ["/tournaments/{}/?live=1", "/tournaments/{}/screen/?live=1", "/api/v1/tournaments/{}/"]


def names_in(html):
    return re.findall(r'<th scope="row"><bdi>(\w+)', html)


def test_one_table_serves_every_reader_until_it_changes(cup, alice, bob, guest, monkeypatch):
    cup.play(1, alice=30)
    cup.start(bob, 1)
    monkeypatch.setattr(standings, "table", work_out := Mock(wraps=standings.table))

    def everyone_looks():
        for path in [*PARTS, "/tournaments/{}/results.csv"]:
            for caller in (alice, bob, guest):
                assert caller.client.get(path.format(cup.id)).status_code == 200
        assert alice.get(f"rounds/{cup.round(1).id}/").json()["place"] == 1

    everyone_looks()
    bob.play("hint")
    everyone_looks()
    assert work_out.call_count == 1
    bob.play("resign")
    everyone_looks()
    assert work_out.call_count == 2


@pytest.mark.parametrize("path", PARTS)
def test_an_unchanged_table_is_a_304_and_each_change_shows(cup, alice, bob, cleo, clock, path):
    cup.play(1, alice=30, bob=40)
    changes = [
        lambda: cup.play(1, cleo=20),
        lambda: type(bob.player).objects.filter(pk=bob.player.pk).update(username="rob"),
        lambda: bob.player.sessions.update(verdict="disqualified"),
        lambda: ban(cleo.player),
        lambda: players.erase(bob.player),
        lambda: clock.advance(hours=2),
    ]
    for change in changes:
        unchanged = {"If-None-Match": alice.client.get(path.format(cup.id))["ETag"]}
        assert alice.client.get(path.format(cup.id), headers=unchanged).status_code == 304
        change()
        assert alice.client.get(path.format(cup.id), headers=unchanged).status_code == 200


def test_a_reader_gets_the_top_their_neighbours_and_pages(cup, guest, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    names = ["ann", "ben", "cat", "dan", "eve", "fay", "gus"]
    callers = [Caller(name) for name in names]
    for caller in callers:
        caller.post(f"tournaments/{cup.id}/enter/")
    fay, route = callers[5], f"tournaments/{cup.id}/"

    assert names_in(fay.page(cup.url)) == ["dan", "eve", "fay", "gus", "ann", "ben"]
    assert names_in(guest.page(cup.url)) == ["ann", "ben"]
    assert names_in(third := fay.page(f"{cup.url}?page=3")) == ["eve", "fay"]
    assert all(f'{link}?page={n}"' in third for link, n in [('"', 2), ('"', 4), (cup.url, 3)])
    assert fay.client.get(f"{cup.url}?page=5").url == cup.url
    assert fay.client.get(f"{cup.url}?page=x").status_code == 404

    whole, last = fay.get(route).json(), fay.get(f"{route}?page=4").json()
    assert [row["player"] for row in whole["results"]] == names
    assert (last["count"], last["results"], last["next"]) == (7, whole["results"][6:], None)
    assert (last["me"], last["around"]) == (whole["results"][5], whole["results"][3:])
    assert fay.get(f"{route}?page=1").json()["next"].endswith("?page=2")
    assert error_of(fay.get(f"{route}?page=0")) == (400, "invalid")


def test_a_crowd_at_one_address_may_keep_watching(cup, guest, monkeypatch):
    monkeypatch.setattr(costly_pages, "PER_ADDRESS", 1)
    for path in PARTS * 2:
        assert guest.client.get(path.format(cup.id)).status_code == 200
    downloads = [guest.client.get(f"{cup.url}results.csv").status_code for _ in range(2)]
    assert downloads == [200, 429]


def test_in_a_crowd_polls_lag_but_ones_own_game_shows_at_once(cup, alice, bob, monkeypatch):
    monkeypatch.setattr(Allowance, "is_left", lambda _: False)
    monkeypatch.setattr(watching, "LAG_SECONDS", 3600)
    monkeypatch.setattr(watching, "LONGEST_REST_SECONDS", 0)

    def in_a_lane(ask, *arguments):
        context = copy_context()
        context.run(watching.ASKED_AT.set, monotonic())
        return context.run(ask, *arguments)

    cup.play(1, alice=30).standings()
    cup.play(1, bob=20)
    assert names_in(in_a_lane(alice.page, f"{cup.url}?live=1")) == ["alice"]
    assert in_a_lane(bob.get, f"rounds/{cup.round(1).id}/").json()["place"] == 1
    ban(bob.player)
    assert names_in(in_a_lane(alice.page, f"{cup.url}?now=1&live=1")) == ["alice"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks rows")
@pytest.mark.django_db(transaction=True)
def test_confirming_holds_no_lock_while_it_works_and_shows_nothing_half_done(
    cup, olga, alice, monkeypatch
):
    before = cup.play(1, alice=30, bob=40, cleo=50).end_rounds().standings()
    store = bulk_rows.set_column

    def store_and_look(*arguments):
        assert not connection.connection.in_transaction
        store(*arguments)
        assert cup.standings() == before
        assert "Provisional" in text_of(alice.page(cup.url))
        alice.player.sessions.update(verdict="approved")

    monkeypatch.setattr(finishing, "set_column", store_and_look)
    with pytest.raises(TournamentRefusal, match="have just changed"):
        finishing.confirm(olga.player, cup.stored, timezone.now())
    finishing.confirm(olga.player, cup.stored, timezone.now())
    assert cup.stored.confirmed_at
    assert cup.standings() == before
