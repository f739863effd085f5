"""Progress along the path."""

import pytest

from accounts.services import players
from games.engine.solver import solve
from games.puzzles.catalogue import puzzles
from games.puzzles.models import Solve
from tests.callers import Caller, error_of


def line(id_):
    return [str(move) for move in solve(puzzles()[id_].position).moves]


def send(caller, id_, **more):
    return caller.post("solves/", {"puzzle": id_, "moves": line(id_)} | more)


def marks(caller):
    return [(each["puzzle"], each["clean"]) for each in caller.get("solves/").json()["results"]]


def test_a_solve_counts_once_and_keeps_its_first_time_and_best_mark(guest, alice, clock):
    assert marks(guest) == []
    assert send(guest, "fives-1").status_code == 201
    clock.advance(hours=1)
    assert send(guest, "fives-1", clean=True).status_code == 200
    assert send(guest, "fives-1", clean=False).json()["results"] == [
        {"puzzle": "fives-1", "solved_at": "2027-01-01T12:00:00Z", "clean": True}
    ]
    assert marks(alice) == marks(Caller()) == []


def test_a_solve_that_was_made_offline_takes_its_place_in_time(alice):
    send(alice, "pack-12")
    send(alice, "lesson-1", age_ms=60_000)
    assert marks(alice) == [("lesson-1", False), ("pack-12", False)]


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"moves": []}, (422, "not_solved")),
        ({"moves": line("lesson-1")[:-1]}, (422, "not_solved")),
        ({"moves": line("lesson-1")[::-1]}, (422, "illegal_move")),
        ({"moves": ["hint"] * 53}, (400, "invalid")),
        ({"puzzle": "lesson-4"}, (400, "invalid")),
        ({"owner": "7"}, (409, "someone_elses_game")),
    ],
)
def test_only_ones_own_winning_line_is_a_solve(guest, change, refusal):
    assert error_of(send(guest, "lesson-1", **change)) == refusal
    assert not Solve.objects.exists()


@pytest.mark.parametrize("action", ["undo", "undo 2", "hint", "resign"])
def test_an_action_that_is_no_part_of_a_line_is_named_as_the_cause(guest, action):
    first, *rest = line("lesson-1")
    response = send(guest, "lesson-1", moves=[first, action, first, *rest])
    assert error_of(response) == (400, "invalid")
    assert "with no undo, hint or resign" in response.json()["detail"]


def test_logging_in_keeps_the_best_of_both(guest, alice, clock):
    send(guest, "fives-1", clean=True)
    for caller, id_, clean in [
        (alice, "fives-2", True),
        (alice, "fives-1", False),
        (guest, "fives-2", False),
        (guest, "fives-3", False),
    ]:
        clock.advance(minutes=1)
        send(caller, id_, clean=clean)
    guest.log_in("alice")
    assert marks(alice) == [("fives-1", True), ("fives-2", True), ("fives-3", False)]
    assert Solve.objects.count() == 3


def test_solves_are_exported_and_erased(alice):
    send(alice, "fives-1", clean=True)
    (exported,) = alice.get("me/export/").json()["puzzles"]
    assert (exported["puzzle"], exported["clean"]) == ("fives-1", True)
    players.erase(alice.player)
    assert not Solve.objects.exists()


def test_the_pages_have_every_puzzle_and_the_home_page_none_of_their_files(guest):
    listing, table = guest.page("/puzzles/"), guest.page("/puzzles/play/")
    assert all(f'#{id_}"' in listing and f'"{id_}"' in table for id_ in puzzles())
    assert "open-newcomer" not in guest.page("/")
    assert "tens/js/puzzles" not in guest.page("/")
