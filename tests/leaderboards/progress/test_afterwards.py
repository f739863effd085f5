"""What the daily's page says after a game."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services import players
from tests.callers import Caller, run_jobs
from tests.history import days_before, play_out, played
from tests.pages import link_in, main_buttons, text_of

QUERY_BUDGET = {"outlook/": 23, "friends/": 6}


def part(caller, name):
    return caller.page(f"/results/{caller.session['id']}/{name}/")


def league(owner, name, *members):
    found = owner.post("leagues/", {"name": name}).json()
    for member in members:
        member.post("leagues/join/", found)
    return found


def test_a_first_game_is_compared_with_nothing_and_offers_no_reminder(guest, clock):
    guest.win(clock)
    outlook = text_of(part(guest, "outlook"))
    onward = "Open Tens Play today’s Sprint Three minutes"
    assert outlook == f"Badge earned: First win Badge earned: Clean {onward}"
    assert text_of(part(guest, "friends")) == "Race a friend · Start a league"


def test_a_badge_is_shown_only_on_the_game_that_earned_it(alice, clock):
    def badges(game):
        alice.session = game
        return re.findall(r"Badge earned:</span> ([^<]+)", part(alice, "outlook"))

    alice.start()
    alice.play("hint")
    helped = alice.win(clock)
    clean = alice.win(clock, 60, "nines")
    quick = alice.win(clock, 40, "elevens")
    another = alice.win(clock, 30, "thirteens")
    shown = [badges(game) for game in (helped, clean, quick, another)]
    assert shown == [["First win"], ["Clean"], ["Quick"], []]


def test_a_badge_is_announced_once_on_any_device_and_not_again_after_a_log_in(alice, guest, clock):
    guest.win(clock)
    assert "First win" in part(guest, "outlook")
    assert "Badge" not in part(guest, "outlook")
    guest.log_in("alice")
    alice.session = guest.session
    assert "Badge" not in part(guest, "outlook") + part(alice, "outlook")


def test_a_rest_day_is_never_spent_without_a_word(alice, bob, clock):
    cleo, dev = Caller("cleo"), Caller("dev")
    for caller, marks in [(alice, "WWWWWWW."), (bob, "WWWWWWW"), (cleo, "WWWWWWW")]:
        play_out(caller.player, marks)
    play_out(dev.player, "WWWWWWW.")
    for caller in (alice, cleo):
        caller.win(clock)
    for caller in (bob, dev):
        caller.resign_after(clock, moves=1, seconds=9)
    assert "A rest day covered Thursday, so your streak goes on." in part(alice, "outlook")
    assert "A rest day covers this game, so your streak goes on." in part(bob, "outlook")
    # One has spent none, and the other's streak is over all the same.
    for caller in (cleo, dev):
        assert "A rest day" not in part(caller, "outlook")


def test_a_game_that_runs_past_midnight_is_in_progress_until_its_deadline(alice, clock):
    clock.set("2027-01-01T23:58")
    alice.start("nines")
    clock.set("2027-01-02T00:02")
    alice.win(clock)
    assert "Nines In progress" in text_of(alice.page("/play/"))
    assert main_buttons(part(alice, "outlook")) == ["/daily/nines/"]
    clock.set("2027-01-02T00:16")
    assert "Nines" not in text_of(alice.page("/play/"))


def test_a_personal_best(alice, clock):
    played(alice.player, days_before(200)[0], seconds=61)
    alice.win(clock, 60)
    assert "A personal best, by 1.00 s." in text_of(part(alice, "outlook"))
    assert link_in(part(alice, "outlook"), "Get a daily reminder") == "/reminders/"


def test_usual_is_judged_by_days_of_like_difficulty(alice, bob, clock):
    for caller in (alice, bob):
        for day, (difficulty, seconds) in zip(
            days_before(7),
            [(1, 30), (2, 30), (3, 30), (1, 30), (4, 70), (5, 80), (6, 90)],
            strict=True,
        ):
            played(caller.player, day, seconds=seconds, difficulty=difficulty)
    alice.win(clock, 60)
    bob.win(clock, 100)
    assert "20.0 s faster than your usual for a deal this hard" in text_of(part(alice, "outlook"))
    assert "Your usual for a deal this hard is 1:20." in text_of(part(bob, "outlook"))
    streak = "Streak: 8 days won. You hold 1 rest day, which covers a missed day."
    assert streak in text_of(part(bob, "outlook"))


def test_the_one_main_button_is_a_running_daily_and_then_the_days_next(alice, daily, clock):
    alice.start("nines")
    won = alice.win(clock)
    for variant in ("nines", "tens-open"):
        assert main_buttons(part(alice, "outlook")) == [f"/daily/{variant}/"]
        alice.start(variant)
        alice.play("resign")
        alice.session = won
    assert main_buttons(part(alice, "outlook")) == ["/sprint/"]
    assert "Open Tens Cleared 0 cards" in text_of(part(alice, "outlook"))


def test_each_league_is_named_with_its_times_and_who_has_not_played(alice, bob, clock):
    league(alice, "<Office>", Caller("cleo"))
    league(alice, "Kitchen", bob, Caller("dev"))
    bob.win(clock, 50)
    Caller("stranger").win(clock, 40)
    alice.win(clock, 60)
    assert text_of(part(alice, "friends")) == (
        "Kitchen 1 bob 0:50.00 2 You 1:00.00 Yet to play: dev Nudge Kitchen"
        " <Office> 1 You 1:00.00 Yet to play: cleo Nudge <Office>"
    )
    assert "I won today’s Tens in 1:00.00. Your turn!\nhttp://testserver/" in part(alice, "friends")


def test_the_screens_cost_does_not_grow_with_history_or_leagues(alice, bob, clock):
    def queries(caller):
        counts = {}
        for name in QUERY_BUDGET:
            caller.page(f"/results/{caller.session['id']}/{name}")
            with CaptureQueriesContext(connection) as made:
                caller.page(f"/results/{caller.session['id']}/{name}")
            counts[name] = len(made)
        return counts

    for day in days_before(120):
        played(bob.player, day)
    played(alice.player, days_before(1)[0])
    league(alice, "One", bob)
    for name in ("Two", "Three", "Four"):
        league(bob, name, Caller(f"in{name}"))
    alice.win(clock)
    bob.win(clock)
    assert queries(alice) == queries(bob)
    for name, count in queries(bob).items():
        assert count <= QUERY_BUDGET[name], name


def test_being_overtaken_by_a_friend_is_told_once(alice, bob, clock):
    cleo, dev = Caller("cleo"), Caller("dev")
    league(alice, "Kitchen", bob, cleo, dev)
    cleo.win(clock, 30)
    alice.win(clock, 60)
    Caller("stranger").win(clock, 40)
    assert "overtaken" not in alice.page("/")
    bob.win(clock, 50)
    assert "bob has overtaken you at Friday’s Tens." in text_of(alice.page("/"))
    assert text_of(alice.page("/news/")) == ""
    dev.win(clock, 55)
    assert text_of(alice.page("/news/")) == "dev has overtaken you at Friday’s Tens."
    players.erase(alice.player)


def test_yesterdays_final_rank_is_told_once_it_is_final(alice, bob, clock):
    bob.win(clock, 50)
    alice.win(clock, 60)
    clock.set("2027-01-02T00:05")
    assert "final rank" not in alice.page("/")
    clock.set("2027-01-02T08:00")
    run_jobs()
    assert "Your final rank for Friday 1 January: 2nd of 2 at Tens." in text_of(alice.page("/"))
    assert "final rank" not in alice.page("/play/")
