"""Redis is only an index: whatever state it is in, the answers are those of SQL."""

import os
import uuid

import pytest
import redis
from django.db import transaction
from django.test import override_settings
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.models import Player
from games.models import GameSession
from games.tasks import settle_challenges
from leaderboards.index import Index, Unavailable
from leaderboards.models import Tally
from leaderboards.selectors import paging
from leaderboards.selectors.boards import board
from leaderboards.services.entries import record_result
from leaderboards.tasks import refresh_rankings
from tests.callers import Caller, ban
from tests.stores import free_port

pytestmark = [
    pytest.mark.skipif(not os.environ.get("REDIS_URL"), reason="the embedded default has no Redis"),
    pytest.mark.django_db(transaction=True),
]
RESULTS = st.tuples(st.sampled_from([52, 52, 20, 0]), st.sampled_from([0, 900, 901, 30_000, 10**8]))


def flush():
    with redis.from_url(os.environ["REDIS_URL"]) as client:
        client.flushdb()


def index_answers(challenge):
    tally = Tally.objects.get(challenge=challenge)
    try:
        return Index(tally.edition, tally.count).ahead_of([0]) == [0]
    except Unavailable:
        return False


@transaction.atomic
def finish(challenge, cleared, score_ms):
    player, now = Player.objects.create(username=uuid.uuid4().hex[:20]), timezone.now()
    outcome = {"status": "won" if cleared == 52 else "ended", "cleared": cleared}
    times = {"started_at": now, "finished_at": now, "score_ms": score_ms}
    record_result(
        GameSession.objects.create(
            player=player, challenge=challenge, variant="tens", **outcome, **times
        )
    )
    return player


def every_page(challenge, viewer):
    pages = [board(challenge, viewer)]
    while pages[-1].next:
        pages.append(board(challenge, viewer, pages[-1].next))
    return pages


@pytest.mark.slow
@settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(st.lists(RESULTS, min_size=2, max_size=10), st.booleans())
def test_redis_and_sql_give_the_same_board(daily, monkeypatch, results, rebuilt):
    monkeypatch.setattr(paging, "PAGE_SIZE", 3)
    Player.objects.all().delete()
    Tally.objects.all().delete()
    players = [finish(daily, *result) for result in results]
    if rebuilt:
        ban(players.pop())
        results = results[:-1]
        refresh_rankings()
    assert index_answers(daily)

    keys = [(-cleared, score_ms) for cleared, score_ms in results]
    ranks = [1 + sum(other < key for other in keys) for key in keys]
    pages = every_page(daily, players[0])
    rows = [(row.entry.player_id, row.rank) for page in pages for row in page.rows]
    assert sorted(rows) == [(player.pk, rank) for player, rank in zip(players, ranks, strict=True)]
    assert [board(daily, player).me.rank for player in players] == ranks
    with override_settings(REDIS_URL=""):
        assert every_page(daily, players[0]) == pages


def test_a_flush_and_then_one_write_is_not_a_one_player_board(alice, daily, clock):
    for score_ms in (1000, 2000):
        finish(daily, 52, score_ms)
    flush()
    alice.win(clock)
    assert (index_answers(daily), alice.board()["count"], alice.board()["me"]["rank"]) == (
        False,
        3,
        3,
    )

    refresh_rankings()
    assert (index_answers(daily), alice.board()["me"]["rank"]) == (True, 3)


def test_an_index_that_is_ahead_of_a_restored_database_is_rebuilt(daily):
    finish(daily, 52, 1000)
    Index(Tally.objects.get().edition).add([(999, 1)])
    assert not index_answers(daily)
    refresh_rankings()
    assert index_answers(daily)


def test_redis_hears_nothing_of_a_result_that_is_rolled_back(daily):
    finish(daily, 52, 1000)
    with transaction.atomic():
        finish(daily, 52, 500)
        transaction.set_rollback(True)
    assert index_answers(daily)


def test_a_game_finishes_and_is_ranked_with_redis_gone(daily, clock, monkeypatch):
    monkeypatch.setattr(Index, "next_try", 0)
    with override_settings(REDIS_URL=f"redis://127.0.0.1:{free_port()}/0"):
        alice = Caller("alice")
        alice.win(clock)
        assert alice.standings() == [(1, "alice")]
        refresh_rankings()


def test_settling_adds_the_games_that_it_ends_to_the_index_that_is_there(daily, clock):
    finish(daily, 52, 30_000)
    Caller("still-playing").start()
    edition = Tally.objects.get().edition
    clock.set("2027-01-02T01:00")
    settle_challenges()
    assert Tally.objects.values_list("edition", "count").get() == (edition, 2)
    assert index_answers(daily)
