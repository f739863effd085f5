from io import BytesIO

import pytest
from django.db import IntegrityError, connection
from django.utils import timezone

from games.engine.variants import VARIANTS
from games.models import Action, GameSession
from games.services import playing
from tests.boards import DECK, cards, deck_starting, solution
from tests.callers import Caller, error_of


def test_a_visitor_starts_the_daily_as_a_guest(guest):
    response = guest.post("sessions/", {"variant": "tens", "daily": True})
    assert response.status_code == 201
    assert response.json() == {
        "id": str(GameSession.objects.get(player__username=None).id),
        "variant": "tens",
        "kind": "daily",
        "disguise": None,
        "date": "2027-01-01",
        "version": 0,
        "status": "playing",
        "board": list(DECK[:13]),
        "piles": None,
        "reserve": [],
        "talon": 39,
        "cleared": 0,
        "undos": 0,
        "hints": 0,
        "hint": None,
        "hint_steps": None,
        "line": [],
        "dealt": list(DECK[:13]),
        "elapsed_ms": 0,
        "given_back_ms": 0,
        "score_ms": None,
        "timed_out": False,
    }


def test_starting_again_returns_the_one_attempt(alice):
    alice.start()
    alice.play("resign")
    response = alice.post("sessions/", {"variant": "tens", "daily": True})
    assert (response.status_code, response.json()) == (200, alice.session)


def test_the_database_refuses_a_second_attempt(alice, daily):
    alice.start()
    with pytest.raises(IntegrityError):
        daily.sessions.create(player=alice.player, variant="tens", started_at=timezone.now())


def test_the_score_is_time_plus_penalties_and_every_action_is_logged(alice, clock):
    alice.start()
    clock.advance(seconds=1)
    alice.play("pair 7H 3S", "undo", "hint")
    clock.advance(seconds=40, milliseconds=500)
    won = alice.play(*solution())

    assert (won["status"], won["cleared"], won["score_ms"]) == ("won", 52, 41_500 + 5_000 + 15_000)
    log = Action.objects.order_by("number")
    assert [a.move for a in log] == ["pair 3S 7H", "undo", "hint", *solution()]
    assert [a.number for a in log] == list(range(1, won["version"] + 1))
    assert (log.last().at - log.first().at).total_seconds() == 40.5


def test_a_hint_and_the_clock_carry_over_to_another_device(alice, clock):
    alice.start()
    hinted = alice.play("hint")
    clock.advance(seconds=30)

    phone = Caller("alice")
    assert phone.start() == hinted | {"elapsed_ms": 30_000}
    assert phone.play(hinted["hint"])["hint"] is None
    assert phone.play("resign")["score_ms"] == 45_000


def test_being_stuck_is_not_final(guest):
    guest.start(deck=deck_starting("KC QC QD JC JD TC TD 2C 2D 2H 3C 3D 3H"))
    assert guest.play("park KC")["status"] == "stuck"
    assert guest.play("hint")["hint"] == "undo"
    assert guest.play("undo")["status"] == "playing"
    assert guest.play("park KC", "resign")["status"] == "ended"


@pytest.mark.parametrize(
    ("board", "status"),
    [
        ("JC JD JH JS QC QD QH QS KC KD KH KS", "won"),
        ("JC JD JH JS QC QD QH QS KC KD KH 2S", "stuck"),
    ],
)
def test_a_practice_deal_may_be_over_before_it_begins(guest, board, status):
    assert guest.start("tens-out", deck=deck_starting(board))["status"] == status


def test_practice_without_a_deck_is_a_fresh_shuffle(guest):
    first, second = (guest.start("nines", daily=False) for _ in range(2))
    assert (first["date"], first["talon"]) == (None, 43)
    assert first["board"] != second["board"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variants_daily_can_be_won(alice, clock, variant):
    assert alice.win(clock, variant=variant)["status"] == "won"


def test_a_batch_is_applied_whole_or_not_at_all(alice):
    before = alice.start()
    assert error_of(alice.send("pair 7H 3S", "hint", "pair 8D 9D")) == (422, "illegal_move")
    assert (alice.reread(), Action.objects.count()) == (before, 0)

    after = alice.send(" PAIR 3s  7h", "pair 5H 5C").json()
    assert after["version"] == 2
    assert tuple(after["board"]) == cards("TH 2S 8D 9D AC KD KC KH AS 3D 9S 2H 6S")


def test_the_last_request_sent_again_is_applied_once(alice):
    alice.start()
    first = alice.send("pair 7H 3S", "hint").json()
    again = alice.send("pair 3s 7h", "HINT", version=0)
    assert (again.status_code, again.json(), first["hints"]) == (200, first, 1)


@pytest.mark.parametrize(
    ("version", "moves"),
    [
        (0, ["pair 7H 3S"]),
        (0, ["pair 7H 3S", "pair 5H 5C", "pair 8D 2H"]),
        (1, ["pair 5H 5C"]),
        (2, ["pair 8D 2H"]),
        (1, ["pair 5H 5C", "pair AC 9D"]),
        (4, ["undo"]),
        (-1, ["undo"]),
        (10**30, ["undo"]),
    ],
)
def test_any_other_wrong_version_is_stale(alice, version, moves):
    alice.start()
    alice.send("pair 7H 3S")
    current = alice.send("pair 5H 5C", "pair 8D 2H").json()
    response = alice.send(*moves, version=version)
    assert error_of(response) == (409, "stale_version")
    assert response.json()["session"] == current


def test_there_is_nothing_to_undo_at_the_start(alice):
    alice.start()
    assert alice.send("undo").json() == {
        "code": "illegal_move",
        "detail": "There is nothing to undo.",
    }


@pytest.mark.parametrize("move", ["undo", "hint", "resign", "pair 5H 5C"])
def test_a_finished_game_takes_no_move(alice, move):
    alice.start()
    assert error_of(alice.send("resign", move)) == (422, "illegal_move")
    ended = alice.play("resign")
    assert error_of(alice.send(move)) == (422, "illegal_move")
    assert alice.reread() == ended


def test_at_the_limit_of_actions_only_resign_is_accepted(alice):
    alice.start()
    GameSession.objects.update(version=playing.MOST_ACTIONS - 1)
    assert alice.send("hint", version=9_999).status_code == 200
    assert error_of(alice.send("hint")) == (422, "too_many_actions")
    assert alice.play("resign")["status"] == "ended"


@pytest.mark.parametrize("name", ["bob", None])
def test_someone_elses_session_is_not_found(alice, name):
    outsider = Caller(name)
    outsider.session = alice.start()
    assert error_of(outsider.get(f"sessions/{alice.session['id']}/")) == (404, "not_found")
    assert error_of(outsider.send("resign")) == (404, "not_found")


@pytest.mark.parametrize("actions_so_far", [0, 200])
def test_a_move_keeps_to_its_query_budget(alice, django_assert_num_queries, actions_so_far):
    alice.start()
    if actions_so_far:
        alice.send(*["pair 7H 3S", "undo"] * (actions_so_far // 2))
    with django_assert_num_queries(3 if connection.vendor == "postgresql" else 5):
        alice.send("pair 7H 3S", "pair 5H 5C")


def test_a_finishing_move_keeps_to_its_query_budget(alice, bob, django_assert_max_num_queries):
    bob.start()
    bob.play("resign")
    alice.start()
    with django_assert_max_num_queries(11 if connection.vendor == "postgresql" else 13):
        alice.play("resign")


def test_a_move_is_timed_by_its_body_and_not_by_its_headers(alice, clock):
    class LateBody(BytesIO):
        def read(self, *size):
            clock.set("2027-01-01T12:00:30")
            return super().read(*size)

    path, body = (
        f"/api/v1/sessions/{alice.start()['id']}/moves/",
        b'{"version":0,"moves":["resign"]}',
    )
    late = {"wsgi.input": LateBody(body)}
    reply = alice.client.post(path, body, "application/json", headers=alice.csrf, **late)
    assert reply.json()["score_ms"] == 30_000
