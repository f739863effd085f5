"""The time for which the server keeps a player waiting comes off their clock."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from config.http.metrics import GIVEN_BACK
from games.game_clock import ARRIVAL, Arrival
from games.models import GameSession
from games.selectors.timelines import timeline
from games.services import playing, session_rows, waiting
from games.tasks import settle_challenges
from tests.boards import SEED, solution
from tests.callers import TODAYS_TENS, error_of

# Uneven, as a person's are. Each is a card's turn and then a look. They add up to 49 s.
GAPS_MS = [1000, 1400, 1900] * 11 + [1700]
TURN_MS = 250


def queued(caller, clock, ms, *moves, **options):
    """Sends a request that waits so long before the server looks at it."""
    caller.client.defaults[ARRIVAL] = Arrival(timezone.now())
    clock.advance(milliseconds=ms)
    response = caller.send(*moves, **options)
    del caller.client.defaults[ARRIVAL]
    return response


def slow_once(monkeypatch, clock, owner, name, ms):
    usual = getattr(owner, name)

    def slow(*arguments, **options):
        monkeypatch.setattr(owner, name, usual)
        result = usual(*arguments, **options)
        clock.advance(milliseconds=ms)
        return result

    monkeypatch.setattr(owner, name, slow)


def play_steadily(caller, clock, moves):
    for move in moves:
        clock.advance(seconds=1)
        caller.play(move)


@pytest.mark.parametrize("cause", ["queue", "read", "write"])
@pytest.mark.parametrize("wait_ms", [250, 3000])
def test_a_player_who_waits_for_each_card_scores_as_on_an_idle_server(
    alice, clock, monkeypatch, cause, wait_ms
):
    counted = GIVEN_BACK._value.get()
    alice.start()
    clock.advance(milliseconds=TURN_MS)
    for move, gap_ms in zip(solution(), GAPS_MS, strict=True):
        clock.advance(milliseconds=gap_ms - TURN_MS)
        if cause != "queue":
            slow_once(monkeypatch, clock, session_rows, cause, wait_ms)
        queued(alice, clock, wait_ms if cause == "queue" else 0, move)

    # The last move's wait was never on the clock.
    given_back_ms = 33 * (wait_ms - TURN_MS)
    assert (alice.session["score_ms"], alice.session["given_back_ms"]) == (49_000, given_back_ms)
    assert alice.board()["me"]["score_ms"] == 49_000
    assert GIVEN_BACK._value.get() - counted == pytest.approx(given_back_ms / 1000)
    game = alice.session["id"]
    review = alice.get(f"results/{game}/review/").json()
    assert [move["took_ms"] for move in review["moves"]] == GAPS_MS
    assert review["given_back_ms"] == alice.get(f"results/{game}/").json()["given_back_ms"]
    for page in (f"/results/{game}/", f"/results/{game}/review/"):
        assert ("came off the clock" in alice.page(page)) == bool(given_back_ms)


@pytest.mark.parametrize("at_once", [True, False], ids=["in one batch", "one by one"])
def test_moves_made_during_a_wait_count_at_the_players_own_pace(alice, clock, at_once):
    alice.start()
    play_steadily(alice, clock, ["hint", "hint"])
    clock.advance(seconds=1)
    queued(alice, clock, 10_000, "hint")
    if at_once:
        alice.send("hint", "hint", "hint")
    else:
        alice.play("hint", "hint", "hint")
    clock.advance(seconds=1)
    assert alice.play("resign")["elapsed_ms"] == 7000


def test_a_player_who_plays_right_through_a_wait_gets_nothing_back(alice, clock):
    alice.start()
    clock.advance(seconds=1)
    queued(alice, clock, 3500, "hint")
    alice.play("hint", "hint", "hint")
    clock.advance(milliseconds=500)
    assert (alice.play("hint")["elapsed_ms"], alice.session["given_back_ms"]) == (5000, 0)


def test_a_request_that_did_not_wait_for_the_reply_keeps_its_own_time(alice, clock):
    alice.start()
    clock.advance(seconds=1)
    sent_at = timezone.now() + timedelta(seconds=2)
    queued(alice, clock, 5000, "hint")
    alice.client.defaults[ARRIVAL] = Arrival(sent_at)
    assert alice.play("resign")["elapsed_ms"] == 3000


def test_estimated_times_show_no_sign_of_a_machine(alice, clock):
    alice.start()
    clock.advance(seconds=1)
    for move in solution():
        queued(alice, clock, 2000, move)
    game = GameSession.objects.get()
    assert {step.took_ms for step in timeline(game).steps()} == {1000}
    assert (game.verdict, hasattr(game, "review")) == ("none", False)


def test_waits_do_not_hide_a_machines_even_pace(alice, clock):
    alice.start()
    for number, move in enumerate(solution()):
        clock.advance(milliseconds=750)
        queued(alice, clock, 250 + 900 * (number % 4), move)
    assert GameSession.objects.get().review.signs == ["even_rhythm"]


def test_a_repeat_or_a_refusal_earns_nothing(alice, clock):
    alice.start()
    alice.play("pair 7H 3S")
    assert queued(alice, clock, 3000, "pair 7H 3S", version=0).status_code == 200
    assert queued(alice, clock, 3000, "pair 7H 3S").status_code == 422
    assert alice.play("resign")["score_ms"] == 6000


def test_the_work_that_a_request_asks_for_earns_nothing(alice, clock, monkeypatch):
    alice.start()
    slow_once(monkeypatch, clock, playing, "apply_moves", 3000)
    assert alice.send(*["hint"] * 200).json()["given_back_ms"] == 0


def test_a_move_is_answered_even_if_its_wait_cannot_be_stored(alice, clock, monkeypatch):
    def refuse():
        raise OperationalError("Away")

    alice.start()
    slow_once(monkeypatch, clock, session_rows, "write", 3000)
    monkeypatch.setattr(waiting, "without_flush", refuse)
    assert alice.play("hint")["version"] == alice.reread()["version"] == 1


def test_practice_is_given_nothing_back(alice, clock):
    alice.start(daily=False)
    assert queued(alice, clock, 3000, "hint").json()["given_back_ms"] == 0


def test_a_start_that_is_slow_to_commit_costs_only_the_turn(
    alice, clock, monkeypatch, django_capture_on_commit_callbacks
):
    slow_once(monkeypatch, clock, GameSession, "save", 4000)
    with django_capture_on_commit_callbacks(execute=True):
        alice.start()
    clock.advance(milliseconds=750)
    assert alice.play("resign")["score_ms"] == 1000


@pytest.mark.parametrize("worker_ran", [True, False])
def test_the_deadline_moves_and_the_seed_stays_secret_until_then(alice, clock, worker_ran):
    clock.set("2027-01-01T23:59")
    begun = alice.start()
    queued(alice, clock, 5250, "pair 7H 3S")

    clock.set("2027-01-02T00:15:04.999")
    settle_challenges()
    assert alice.get(TODAYS_TENS).json()["seed"] is None
    assert alice.get("me/daily/tens/").json()["session"]["id"] == begun["id"]
    alice.play("pair 5H 5C")

    clock.set("2027-01-02T00:15:05")
    if worker_ran:
        clock.advance(seconds=8)
        settle_challenges()
        assert alice.get(TODAYS_TENS).json()["seed"] == SEED
    assert error_of(alice.send("undo")) == (422, "illegal_move")
    ended = alice.reread()
    assert ended["timed_out"]
    assert ended["score_ms"] == ended["elapsed_ms"] == 16 * 60_000


def test_a_move_that_came_in_time_counts_though_the_job_looked_while_it_waited(alice, clock):
    clock.set("2027-01-01T23:59")
    alice.start()
    clock.set("2027-01-02T00:15:05")
    settle_challenges()
    clock.set("2027-01-02T00:14:59")
    assert queued(alice, clock, 6000, "pair 7H 3S").json()["cleared"] == 2
