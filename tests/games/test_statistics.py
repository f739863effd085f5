import pytest

from tests.boards import DECK, solution
from tests.callers import Caller, run_jobs


def record(caller, mode="daily", variant="tens"):
    records = caller.get("me/statistics/").json()["results"]
    return next(r for r in records if (r["variant"], r["mode"]) == (variant, mode))


def streaks(caller, mode="daily"):
    found = record(caller, mode)
    return found["current_streak"], found["best_streak"]


def test_dailies_and_practice_are_counted_apart_and_follow_the_account(guest, clock):
    guest.win(clock, 50)
    for seconds, moves in [(30, solution()), (90, solution()), (5, ["resign"]), (40, solution())]:
        guest.start(deck=DECK)
        clock.advance(seconds=seconds)
        guest.send(*moves)
    guest.start(deck=DECK)
    guest.sign_up("keen")

    elsewhere = Caller("keen")
    wanted = {"played": 4, "won": 3, "win_rate": 0.75, "best_ms": 30_000, "median_ms": 40_000}
    assert wanted.items() <= record(elsewhere, "practice").items()
    assert streaks(elsewhere, "practice") == (1, 2)
    assert record(elsewhere)["games"] == [{"date": "2027-01-01", "won": True, "score_ms": 50_000}]
    assert record(elsewhere, variant="nines")["win_rate"] is None


@pytest.mark.parametrize(
    ("first", "second", "streak"),
    [("04T00:01", "05T23:59", 2), ("04T23:59", "06T00:01", 1)],
)
def test_a_streak_counts_days_not_hours(alice, clock, first, second, streak):
    for moment in (first, second):
        clock.set(f"2027-01-{moment}")
        alice.win(clock, 30)
    assert streaks(alice) == (streak, streak)


def test_a_streak_lasts_until_a_day_is_missed_or_lost(alice, bob, clock):
    for caller in (alice, bob):
        caller.win(clock)
    clock.set("2027-01-02T23:00")
    bob.start()
    bob.play("resign")
    assert (streaks(alice), streaks(bob)) == ((1, 1), (0, 1))
    clock.set("2027-01-03T00:30")
    assert streaks(alice) == (0, 1)


@pytest.mark.parametrize("month", ["2026-12", "9999-12", "0001-01", "soon"])
def test_any_month_in_the_address_gives_a_page(alice, clock, month):
    alice.win(clock)
    assert "January 2027" in alice.page(f"/statistics/?month={month}")


def both_streaks(caller, name):
    return streaks(caller)[0], caller.get(f"players/{name}/").json()["current_streak"]


def test_a_guests_streak_reaches_their_profile_when_they_sign_up(guest, clock):
    for day in ("2026-12-30", "2026-12-31", "2027-01-01"):
        clock.set(f"{day}T12:00")
        guest.win(clock)
        run_jobs()
    guest.sign_up("newcomer")
    assert both_streaks(guest, "newcomer") == (3, 3)


@pytest.mark.parametrize(("time", "streak"), [("00:14", 1), ("00:15", 0)])
def test_a_streak_lasts_while_last_nights_attempt_can_be_finished(alice, clock, time, streak):
    alice.win(clock)
    clock.set("2027-01-02T23:59")
    alice.start()
    clock.set(f"2027-01-03T{time}")
    assert both_streaks(alice, "alice") == (streak, streak)
