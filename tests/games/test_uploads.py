import uuid

import pytest

from games.models import Action, GameSession
from tests.boards import DECK, solution
from tests.callers import at_once, error_of


def finished(moves=None, **changes):
    moves = solution() if moves is None else moves
    times = [1000 * (place + 1) for place in range(len(moves))]
    game = {"id": str(uuid.uuid4()), "variant": "tens", "deck": DECK, "moves": moves}
    return game | {"times_ms": times} | changes


def test_an_upload_is_replayed_scored_and_dated_by_its_age(alice):
    game = finished(["hint", "park KD", "undo", *solution()], age_ms=86_400_000)
    reply = alice.post("practice/", game)
    assert (reply.status_code, reply.json()["status"]) == (201, "won")
    assert reply.json()["score_ms"] == 37_000 + 20_000
    assert str(GameSession.objects.get().finished_at) == "2026-12-31 12:00:00+00:00"


@pytest.mark.django_db(transaction=True)
def test_an_upload_counts_exactly_once(guest):
    game = finished(owner="guest")
    replies = at_once(*[lambda: guest.post("practice/", game)] * 3)
    assert sorted(reply.status_code for reply in replies) == [200, 200, 201]
    assert (GameSession.objects.count(), Action.objects.count()) == (1, len(solution()))


@pytest.mark.parametrize(
    ("game", "error"),
    [
        (finished(solution()[1:]), (422, "illegal_move")),
        (finished([*solution(), "undo"]), (422, "illegal_move")),
        (finished(solution()[:-1]), (422, "unfinished_game")),
        (finished(["hint", "resign"], times_ms=[5]), (400, "invalid")),
        (finished(["hint", "resign"], times_ms=[5, 4]), (400, "invalid")),
        (finished(age_ms=10**20), (400, "invalid")),
        (finished(owner="guest"), (409, "someone_elses_game")),
    ],
)
def test_a_game_that_does_not_check_out_is_not_counted(alice, game, error):
    assert error_of(alice.post("practice/", game)) == error
    assert not GameSession.objects.exists()


def test_an_id_cannot_be_used_to_read_or_overwrite_another_game(alice, bob):
    daily = alice.start()
    for caller in (alice, bob):
        reply = caller.post("practice/", finished(id=daily["id"]))
        assert error_of(reply) == (409, "someone_elses_game")
    assert alice.reread() == daily
