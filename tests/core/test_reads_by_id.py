from uuid import uuid4

import pytest
from django.db import connection

from core.reads_by_id import ReadById, ReadManyById
from games.models import GameSession
from games.races.models import Racer
from games.races.seats import LOOKUPS
from tests.racing import Room


def racers_in(ids):
    return Racer.objects.filter(race__in=ids, role="racing").order_by("id").values_list(*LOOKUPS)


def test_it_reads_what_the_orm_reads_and_builds_the_query_once(alice, bob, clock):
    over = Room.running(clock, alice, bob).finish(alice, bob).settle().stored.id
    lobby = Room.open(clock, bob).stored.id
    builds = []
    read = ReadById(lambda ids: builds.append(1) or racers_in(ids))
    for ids, count in [([over, lobby], 3), ([str(over)], 2), ([uuid4(), None], 0), ([], 0)]:
        rows = [tuple(row) for row in read(ids)]
        assert rows == list(racers_in(ids))
        assert len(rows) == count
    assert len(builds) == 1


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL keeps plans.")
def test_postgresql_stops_planning_it(alice, clock):
    race_id = Room.open(clock, alice).stored.id
    read = ReadById(racers_in)
    for _ in range(20):
        read([race_id])
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT generic_plans FROM pg_prepared_statements WHERE statement ~ 'role\" = .[0-9]'"
        )
        assert cursor.fetchone()[0] >= 10


def test_many_rows_read_at_once_are_the_same_values_in_the_same_order(alice, daily, clock):
    alice.win(clock)
    alice.start(deck=daily.deck)

    def games(ids):
        fields = ("pk", "player__username", "superseded", "started_at", "score_ms")
        return GameSession.objects.filter(pk__in=ids).order_by("-version").values_list(*fields)

    ids = list(GameSession.objects.values_list("pk", flat=True))
    assert [tuple(row) for row in ReadManyById(games)(ids)] == list(games(ids))
    assert ReadManyById(games)([]) == []
