"""Results that are on no leaderboard: who sees them, and what their player is told."""

import pytest

from games.fair_play.selectors import queue
from games.models import GameSession
from leaderboards.models import Entry
from leaderboards.roles import EDITORS
from tests.callers import Caller, run_jobs, staff


@pytest.fixture
def superseded(alice, guest, clock):
    """The route of a guest's win that went to Alice, who had resigned."""
    alice.resign_after(clock, moves=1, seconds=5)
    won = guest.win(clock)["id"]
    GameSession.objects.filter(pk=won).update(player=alice.player, superseded=True)
    Entry.objects.filter(session=won).update(player=alice.player, superseded=True, as_guest=False)
    return f"results/{won}/"


def end_the_day(clock):
    clock.set("2027-01-02T00:15")
    run_jobs()


def test_a_superseded_result_keeps_its_link_and_says_why_it_is_unranked(superseded):
    assert "only one attempt counts" in Caller().page(f"/{superseded}")


def test_the_leaderboard_and_the_profile_ignore_a_superseded_result(superseded, alice):
    assert not alice.board()["me"]["won"]
    assert alice.get("players/alice/").json()["best_streak"] == 0


def test_a_guests_shared_result_gets_its_replay_once_the_day_is_final(guest, bob, clock):
    route = f"results/{guest.win(clock)['id']}/"
    assert bob.get(f"{route}replay/").status_code == 404
    assert "The replay opens" in bob.page(f"/{route}")
    end_the_day(clock)
    assert bob.get(f"{route}replay/").status_code == 200
    assert f"/{route}replay/" in bob.page(f"/{route}")


def test_a_guests_held_result_promises_a_moderator_only_once_it_is_in_the_queue(guest, clock):
    guest.win(clock, seconds=2)
    assert "Sign up today to have it checked" in guest.board()["me"]["notice"]
    assert not queue().exists()
    guest.sign_up("flash")
    assert "until a moderator" in guest.board()["me"]["notice"]
    assert queue().exists()


def test_a_guests_held_result_gets_no_replay_and_no_promise_once_the_day_is_final(
    guest, bob, clock
):
    route = f"results/{guest.win(clock, seconds=2)['id']}/"
    end_the_day(clock)
    assert guest.board()["me"]["notice"] == "This was unusually fast, so only you can see it."
    assert bob.get(f"{route}replay/").status_code == 404


def test_an_editor_who_previews_and_wins_as_a_guest_has_no_public_win(guest, daily, clock):
    staff("edith", EDITORS).do(daily, "preview")
    guest.win(clock)
    end_the_day(clock)
    guest.log_in("edith")
    assert Caller().get("players/edith/").json()["played"] == 0
