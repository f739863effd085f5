import pytest

from games.models import Challenge
from games.tasks import settle_challenges
from leaderboards.models import FinalRank
from tests.boards import SEED, solution
from tests.callers import TODAYS_TENS, Caller, error_of


def test_an_attempt_over_midnight_counts_for_the_day_it_began(alice, clock):
    clock.set("2027-01-01T23:59")
    begun = alice.start()
    clock.set("2027-01-02T00:01")
    assert alice.get("me/daily/tens/").json()["session"]["id"] == begun["id"]

    assert alice.play(*solution())["score_ms"] == 120_000
    assert alice.standings() == [(1, "alice")]
    assert alice.standings("challenges/2027-01-02/tens/") == []
    today = alice.get("me/daily/tens/").json()
    assert (today["challenge"]["date"], today["session"]) == ("2027-01-02", None)
    assert alice.post("sessions/", {"variant": "tens", "daily": True}).status_code == 201


def test_the_move_itself_enforces_the_deadline(alice, clock):
    clock.set("2027-01-01T23:59")
    alice.start()
    clock.set("2027-01-02T00:14:59.999")
    alice.play("pair 7H 3S")

    clock.set("2027-01-02T00:15")
    response = alice.send("pair 5H 5C")
    assert error_of(response) == (422, "illegal_move")
    assert "Time is up" in response.json()["detail"]
    assert alice.board()["me"]["score_ms"] == 16 * 60_000
    assert alice.send("pair 7H 3S", version=0).json()["timed_out"]


@pytest.mark.parametrize("worker_ran", [True, False])
def test_an_abandoned_attempt_ends_with_its_clock_run_to_the_deadline(alice, clock, worker_ran):
    clock.set("2027-01-01T23:00:00.2504")
    alice.start()
    alice.play("pair 7H 3S", "pair 5H 5C", "undo", "hint")
    clock.set("2027-01-02T09:00")
    if worker_ran:
        settle_challenges()

    ended = alice.reread()
    assert (ended["status"], ended["cleared"], ended["timed_out"]) == ("ended", 2, True)
    assert ended["score_ms"] == 75 * 60_000 - 251 + 20_000 == alice.board()["me"]["score_ms"]


def test_settling_writes_final_ranks_and_reveals_the_seed(alice, bob, guest, clock):
    guest.win(clock, 20)
    for caller in (alice, bob):
        caller.win(clock, 60)
    Caller("carol").start()

    clock.set("2027-01-02T00:14:59")
    settle_challenges()
    assert alice.get(TODAYS_TENS).json()["seed"] is None
    assert not FinalRank.objects.exists()

    for minute in ("15:08", "16"):
        clock.set(f"2027-01-02T00:{minute}")
        settle_challenges()
        ranks = sorted(FinalRank.objects.values_list("rank", "entry__player__username"))
        assert ranks == alice.standings() == [(1, "alice"), (1, "bob"), (3, "carol")]
    assert alice.get(TODAYS_TENS).json()["seed"] == SEED


def test_settling_catches_up_after_days_without_a_worker(alice, clock):
    for day in (1, 2, 3):
        clock.set(f"2027-01-0{day}T12:00")
        alice.start()
    settle_challenges()
    settled = Challenge.objects.exclude(settled_at=None).order_by("date")
    assert [challenge.date.day for challenge in settled] == [1, 2]


def test_a_settled_deal_is_not_ranked_again_when_the_zone_moves_west(alice, clock, settings):
    clock.set("2027-01-02T01:00")
    settle_challenges()
    settings.TIME_ZONE = "America/New_York"
    response = alice.post("sessions/", {"variant": "tens", "daily": True})
    assert error_of(response) == (409, "challenge_closed")
