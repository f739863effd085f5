from unittest.mock import Mock

import pytest

from accounts.models import Player
from leaderboards.selectors import boards, paging, provisional
from tests.boards import solution
from tests.callers import TODAYS_TENS, Caller, error_of


def resigns(name, clock, *, moves, seconds):
    return Caller(name).resign_after(clock, moves=moves, seconds=seconds)


def test_wins_come_first_then_cards_cleared_then_score(alice, bob, clock):
    resigns("quitter", clock, moves=0, seconds=1)
    resigns("slow", clock, moves=3, seconds=900)
    resigns("quick", clock, moves=3, seconds=10)
    resigns("twin", clock, moves=3, seconds=10)
    resigns("far", clock, moves=4, seconds=5000)
    alice.win(clock, 9000)

    assert bob.standings() == [
        (1, "alice"),
        (2, "far"),
        (3, "quick"),
        (3, "twin"),
        (5, "slow"),
        (6, "quitter"),
    ]


def test_a_result_shows_in_the_very_next_request(alice, clock):
    alice.start()
    empty = alice.board()
    assert (empty["count"], empty["results"], empty["next"], empty["me"]) == (0, [], None, None)

    alice.win(clock, 61)
    row = {"rank": 1, "player": "alice", "won": True, "cleared": 52, "score_ms": 61_000}
    board = alice.board()
    assert (board["count"], board["results"]) == (1, [board["me"]])
    assert row.items() <= board["me"].items()


def test_a_guest_sees_the_rank_they_would_have_and_is_not_on_the_board(alice, bob, guest, clock):
    alice.win(clock, 40)
    guest.win(clock, 50)
    bob.win(clock, 60)

    board = guest.board()
    assert (board["count"], board["me"]["rank"], board["me"]["listed"]) == (2, 2, False)
    assert guest.standings() == [(1, "alice"), (2, "bob")]


def test_practice_is_never_ranked(alice, daily):
    alice.start(deck=daily.deck)
    alice.play(*solution())
    assert (alice.board()["count"], alice.board()["me"]) == (0, None)


def test_equal_results_share_a_rank_across_a_page_break(guest, clock, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    times = {"ann": 1, "ben": 2, "cat": 2, "dan": 2, "eve": 3}
    callers = [resigns(name, clock, moves=1, seconds=seconds) for name, seconds in times.items()]

    rows, url = [], f"/api/v1/{TODAYS_TENS}leaderboard/"
    while url:
        page = guest.client.get(url).json()
        rows += [(row["rank"], row["player"]) for row in page["results"]]
        url = page["next"]
    assert rows == [(1, "ann"), (2, "ben"), (2, "cat"), (2, "dan"), (5, "eve")]
    assert [caller.board()["me"]["rank"] for caller in callers] == [1, 2, 2, 2, 5]


@pytest.mark.parametrize("after", ["x", "1", "1-2-3", "-1-2", f"{10**30}-1"])
def test_a_made_up_cursor_is_refused(guest, after):
    assert error_of(guest.get(f"{TODAYS_TENS}leaderboard/?after={after}")) == (400, "invalid")


def test_the_board_keeps_to_its_query_budget(alice, clock, django_assert_max_num_queries):
    for name in ("ann", "ben", "cat"):
        resigns(name, clock, moves=1, seconds=1)
    alice.win(clock)
    alice.board()
    with django_assert_max_num_queries(9):
        alice.board()


def test_the_board_shows_neighbours_a_percentile_and_a_marked_histogram(guest, clock):
    players = [Caller(f"player{seconds}") for seconds in range(10, 80, 10)]
    for seconds, caller in zip(range(10, 80, 10), players, strict=True):
        caller.win(clock, seconds)
    resigns("quitter", clock, moves=2, seconds=1)
    guest.win(clock, 45)

    board = players[3].board()
    assert [row["rank"] for row in board["around"]] == [2, 3, 4, 5, 6]
    assert board["percentile"] == 100 * 4 // 7
    bars = [(b["from_ms"], b["players"], b["mine"]) for b in board["histogram"] if b["players"]]
    assert bars == [(seconds * 1000, 1, seconds == 40) for seconds in range(10, 80, 10)]
    around = [(row["rank"], row["player"]) for row in guest.board()["around"]]
    assert around[1:4] == [(4, "player40"), (5, "Guest"), (5, "player50")]


def test_a_lone_player_has_no_percentile(alice, clock):
    alice.win(clock)
    assert alice.board()["percentile"] is None
    assert "Nobody else has finished" in alice.page("/leaderboard/")


@pytest.mark.parametrize("path", [f"/api/v1/{TODAYS_TENS}leaderboard/", "/leaderboard/?live=1"])
def test_an_unchanged_board_answers_304(alice, bob, clock, path):
    unchanged = {"If-None-Match": alice.client.get(path)["ETag"]}
    assert alice.client.get(path, headers=unchanged).status_code == 304
    bob.win(clock)
    assert alice.client.get(path, headers=unchanged).status_code == 200


def test_the_shared_tables_are_worked_out_once_for_each_change(alice, bob, clock, monkeypatch):
    monkeypatch.setattr(boards, "_top", top := Mock(wraps=boards._top))
    monkeypatch.setattr(provisional, "_sums", sums := Mock(wraps=provisional._sums))
    for winner in (alice, bob):
        winner.win(clock)
        for reader in (alice, bob):
            reader.page("/leaderboard/")
            reader.page("/seasons/week/2027-01-01/tens/")
    assert (top.call_count, sums.call_count) == (2, 2)
    Player.objects.filter(username="bob").update(username="rob")
    assert "rob" in [name for _, name in alice.standings()]
    assert ">rob<" in alice.page("/seasons/week/2027-01-01/tens/")
