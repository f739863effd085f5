import pytest
from django.db import connection

from accounts.models import Player
from games.races.models import Race, Racer
from leaderboards.ratings.models import RatingChange
from tests.callers import Caller
from tests.racing import rated_race

CROWD = 5000
PLAYERS_READ = """
    SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables
    WHERE relname = 'accounts_player'"""


def players_read():
    with connection.cursor() as cursor:
        cursor.execute(PLAYERS_READ)
        return cursor.fetchone()[0]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="It is about PostgreSQL's planner.")
def test_a_race_of_newcomers_does_not_read_everyone_who_came_before(alice, bob, clock):
    rated_race(clock, alice, bob)
    Player.objects.bulk_create(Player(username=f"crowd{number}") for number in range(CROWD))
    with connection.cursor() as cursor:
        # The planner now believes that only the first two players ever race.
        for model in (Player, Race, Racer, RatingChange):
            cursor.execute(f"ANALYZE {model._meta.db_table}")
    cleo, dan = Caller("cleo"), Caller("dan")

    before = players_read()
    room = rated_race(clock, cleo, dan)
    assert len(cleo.get(f"races/{room.id}/ratings/").json()["results"]) == 2
    assert 0 < players_read() - before < CROWD
