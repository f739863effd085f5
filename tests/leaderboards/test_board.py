import pytest

from leaderboards import selectors
from tests.boards import solution
from tests.callers import TODAYS_TENS, Caller, error_of


def resigns(name, clock, *, moves, seconds):
    caller = Caller(name)
    caller.start()
    clock.advance(seconds=seconds)
    caller.play(*solution()[:moves], "resign")
    return caller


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
    monkeypatch.setattr(selectors, "PAGE_SIZE", 2)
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
    with django_assert_max_num_queries(9):
        alice.board()
