"""The server's clock is set in mid-game."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import game_clock
from games.game_clock import ARRIVAL, Arrival
from games.models import Action, GameSession
from games.selectors.timelines import timeline
from leaderboards.models import Entry
from tests.boards import solution

# Uneven, as a person's are. They add up to 49 s.
GAPS_MS = [1000, 1400, 1900] * 11 + [1700]


def play_with_a_step(caller, clock, step_ms, *, same_machine):
    """The step comes before the eleventh move."""
    stepped = 0

    def arrive():
        mark = f"boot:{1_000_000 - stepped}" if same_machine else ""
        caller.client.defaults[ARRIVAL] = Arrival(timezone.now(), mark)

    arrive()
    caller.start()
    for number, (move, gap_ms) in enumerate(zip(solution(), GAPS_MS, strict=True)):
        clock.advance(milliseconds=gap_ms)
        if number == 10:
            clock.advance(milliseconds=-step_ms)
            stepped = step_ms
        arrive()
        caller.play(move)
    return caller.session


@pytest.mark.parametrize("step_ms", [300, 30_000, 3_600_000, -300, -30_000, -3_600_000])
def test_on_one_machine_the_score_is_exactly_what_it_would_have_been(alice, clock, step_ms):
    assert play_with_a_step(alice, clock, step_ms, same_machine=True)["score_ms"] == 49_000
    assert [step.took_ms for step in timeline(GameSession.objects.get()).steps()] == GAPS_MS
    assert alice.standings() == [(1, "alice")]


@pytest.mark.parametrize("step_ms", [30_000, 45_000, 3_600_000])
def test_elsewhere_the_move_across_the_step_counts_as_the_slowest(alice, clock, step_ms):
    won = play_with_a_step(alice, clock, step_ms, same_machine=False)
    assert won["score_ms"] == 49_000 - 1400 + 1900
    assert Entry.objects.get().session.verdict == "none"


def test_machines_whose_clocks_differ_a_little_cost_nothing(alice, clock):
    alice.start()
    clock.advance(seconds=10)
    alice.play("pair 7H 3S")
    clock.advance(milliseconds=-200)
    alice.play("pair 5H 5C")
    clock.advance(milliseconds=5200)
    assert alice.play("resign")["score_ms"] == 15_000


def test_a_move_is_timed_at_its_arrival_and_not_after_its_wait(alice, clock):
    alice.start()
    clock.advance(seconds=2)
    alice.client.defaults[ARRIVAL] = Arrival(timezone.now())
    clock.advance(seconds=4)
    assert alice.play("resign")["score_ms"] == 2000


def test_a_wait_before_the_cards_are_dealt_costs_only_their_turn(alice, clock):
    alice.client.defaults[ARRIVAL] = Arrival(timezone.now())
    clock.advance(seconds=4)
    assert alice.start()["elapsed_ms"] == 250


def test_an_old_log_that_steps_back_shows_no_negative_time(alice, clock):
    alice.win(clock, 49)
    late = Action.objects.get(number=20)
    Action.objects.filter(number=20).update(at=late.at - timedelta(seconds=10))
    assert min(step.took_ms for step in timeline(GameSession.objects.get()).steps()) == 0


def test_a_stamp_shows_how_far_the_clock_was_set_back(clock, monkeypatch):
    monkeypatch.setattr(game_clock, "_BOOT", "boot")
    first = game_clock.stamp().clock_mark
    clock.advance(hours=-1)
    second = game_clock.stamp().clock_mark
    assert round(game_clock._set_back_ms(first, second) / 3_600_000) == 1
