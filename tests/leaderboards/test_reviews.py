"""A review's figures agree with each other."""

import pytest

from tests.boards import solution
from tests.callers import run_jobs
from tests.leaderboards.test_afterwards import timed
from tests.pages import text_of

DETOURS = [
    *[("hint", 5.1), ("pair 7H 3S", 3.2)],
    *[("park KD", 2), ("undo", 4), ("pair 5H 5C", 1)],
    *[("pair 8D 2S", 0.5), ("resign", 6)],
]


def test_a_lone_finisher_has_no_median(alice, clock):
    route = timed(alice, clock, ("pair 7H 3S", 2), ("resign", 1)) + "review/"
    assert alice.get(route).json()["moves"][0]["median_ms"] is None
    assert "median" not in alice.page(f"/{route}")


def test_a_move_that_nobody_else_reached_has_no_median(alice, bob, clock):
    timed(bob, clock, ("pair 7H 3S", 4), ("resign", 1))
    route = timed(alice, clock, ("pair 7H 3S", 2), ("pair 5H 5C", 2), ("resign", 1)) + "review/"
    assert [move["median_ms"] for move in alice.get(route).json()["moves"]] == [3000, None]


def test_after_a_hint_and_an_undo_the_stalls_are_the_slowest_bars(alice, clock):
    review = alice.get(timed(alice, clock, *DETOURS) + "review/").json()
    assert [move["took_ms"] for move in review["moves"]] == [8300, 7000, 500]
    assert [stall["took_ms"] for stall in review["stalls"]] == [8300, 7000, 500]
    assert [stall["at_ms"] for stall in review["stalls"]] == [0, 8300, 15_300]


def test_the_bars_the_ending_and_the_penalties_add_up_to_the_score(alice, clock):
    route = timed(alice, clock, *DETOURS) + "review/"
    review = alice.get(route).json()
    times = [part["took_ms"] for part in [*review["moves"], review["ending"]]]
    assert sum(times) + 20_000 == alice.session["score_ms"]
    assert "That includes 20.0 s for undos and hints." in alice.page(f"/{route}")


def test_a_stall_before_an_early_park_shows_a_sound_move(alice, clock):
    route = timed(alice, clock, ("park KD", 9), ("pair 7H 3S", 2), ("resign", 1))
    stalls = alice.get(f"{route}review/").json()["stalls"]
    assert [stall["move"].split()[0] for stall in stalls] == ["pair", "undo"]


def test_a_won_game_has_no_ending(alice, clock):
    route = timed(alice, clock, *[(move, 1) for move in solution()])
    assert alice.get(f"{route}review/").json()["ending"] is None


@pytest.mark.parametrize(
    ("page", "sentence"), [("review/", "when time ran out"), ("", "not finished in time")]
)
def test_a_timed_out_game_says_so(alice, clock, page, sentence):
    route = timed(alice, clock, ("pair 7H 3S", 2))
    clock.set("2027-01-02T00:15:08")
    run_jobs()
    assert sentence in text_of(alice.page(f"/{route}{page}"))
