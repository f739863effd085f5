import json
import random
from datetime import date

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.engine.variants import VARIANTS
from games.models import Challenge
from games.races.models import Racer
from leaderboards.progress.career import Badge
from leaderboards.progress.models import Checkpoint
from leaderboards.progress.selectors.careers import career
from leaderboards.roles import MODERATORS
from tests.callers import staff
from tests.history import challenge_on, days_before, play_out, played
from tests.pages import text_of
from tests.racing import Room


def streak(caller):
    tens = caller.get("me/progress/").json()["streaks"][0]
    return tens["streak"], tens["rest_days"]


def badges(caller):
    return {row["badge"]: row["earned_on"] for row in caller.get("me/progress/").json()["badges"]}


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ("WWWWWW.W", (1, 0)),
        ("WWWWWWW", (7, 1)),
        ("WWWWWWW.W", (8, 0)),
        ("WWWWWWWLW", (8, 0)),
        ("WWWWWWW..W", (1, 0)),
        ("WWWWWWW.WWWWWWW", (14, 1)),
        ("W" * 21, (21, 2)),
        ("W" * 21 + "..W", (22, 0)),
        ("W" * 21 + "...", (0, 0)),
    ],
)
def test_seven_days_won_earn_a_rest_day_and_two_can_be_held(alice, marks, expected):
    play_out(alice.player, marks)
    assert streak(alice) == expected


def test_the_released_streak_stays_and_the_calendar_shows_the_rest_day(alice):
    play_out(alice.player, "WWWWWWW.WW")
    [record] = alice.get("me/statistics/?variant=tens&mode=daily").json()["results"]
    assert record["current_streak"] == 2
    page = text_of(alice.page("/statistics/?month=2026-12"))
    assert "Streak: 9 days" in page
    assert "29 , rest day" in page


def test_today_is_no_miss_until_it_is_lost_and_a_void_day_never(alice, clock):
    play_out(alice.player, "WW.W")
    assert streak(alice) == (1, 0)
    Challenge.objects.filter(pk=challenge_on(days_before(2)[0]).pk).update(void_reason="Oops")
    assert streak(alice) == (3, 0)
    alice.resign_after(clock, moves=1, seconds=5)
    assert streak(alice) == (0, 0)


def test_a_game_that_crosses_midnight_is_no_miss_while_it_runs(alice, clock):
    play_out(alice.player, "WW")
    clock.set("2027-01-01T23:59:30")
    alice.start()
    clock.set("2027-01-02T00:01")
    assert streak(alice) == (2, 0)
    for move in alice.solution():
        clock.advance(seconds=1)
        alice.play(move)
    assert streak(alice) == (3, 0)


def recomputed(player, now):
    with transaction.atomic():
        Checkpoint.objects.all().delete()
        found = career(player, now)
        transaction.set_rollback(True)
    return found


def test_checkpoints_taken_on_any_days_give_what_recomputing_does(alice, clock):
    chance = random.Random(13)
    for day in days_before(70):
        clock.set(f"{day}T12:00")
        for variant in ("tens", "nines"):
            if chance.random() < 0.93:
                played(alice.player, day, variant=variant, seconds=chance.randrange(30, 90))
        if chance.random() < 0.3:
            now = timezone.now()
            assert career(alice.player, now).dump() == recomputed(alice.player, now).dump()
    assert Checkpoint.objects.get().career["runs"]["tens"]["best_streak"] > 7


def test_past_play_earns_badges_on_the_day_that_it_did(alice):
    first, *later = days_before(31)
    played(alice.player, first, hints=1)
    for day in later:
        played(alice.player, day)
    for variant in list(VARIANTS)[1:]:
        played(alice.player, later[-1], variant=variant, seconds=44, difficulty=7)
    assert badges(alice) == {
        "first_win": "2026-12-01",
        "clean": "2026-12-02",
        "week": "2026-12-07",
        "month": "2026-12-30",
        **dict.fromkeys(["quick", "hardest", "explorer", "all_seven"], "2026-12-31"),
    }
    assert "Full house" in alice.page("/players/alice/")
    assert len(Badge) == alice.page("/statistics/").count('class="badge"')


def test_a_disqualified_result_takes_its_badges_and_its_day_with_it(alice):
    play_out(alice.player, "WWWWWWW")
    assert "week" in badges(alice)
    mona, entry = staff("mona", MODERATORS), alice.player.entries.order_by("pk")[1]
    mona.judge(entry, "disqualified")
    assert "week" not in badges(alice)
    assert streak(alice) == (5, 0)
    mona.judge(entry, "approved")
    assert "week" in badges(alice)


def test_a_guests_days_join_the_accounts_streak(alice, guest):
    play_out(alice.player, "WW..W")
    assert streak(alice) == (1, 0)
    guest.start("nines")
    play_out(Player.objects.get(username=None), "WW.")
    guest.log_in("alice")
    assert streak(alice) == (5, 0)


def test_a_race_won_from_behind(alice, bob, clock):
    Room.running(clock, alice, bob).finish(alice, bob).settle()
    assert set(badges(alice)) == {"race_won"}

    room = Room.running(clock, alice, bob)
    for move in bob.solution()[:12]:
        clock.advance(seconds=1)
        bob.play(move)
    clock.advance(seconds=1)
    room.finish(alice)
    bob.play("resign")
    room.settle()
    assert badges(alice)["comeback"] == str(date(2027, 1, 1))
    assert badges(bob) == {}

    staff("mona", MODERATORS).judge(Racer.objects.get(race=room.id, place=1), "disqualified")
    assert set(badges(alice)) == {"race_won"}


def test_an_export_has_the_streaks_and_badges(alice):
    play_out(alice.player, "WW")
    progress = json.loads(alice.get("me/export/").getvalue())["progress"]
    assert progress["streaks"]["tens"]["streak"] == 2
    assert progress["badges"]["first_win"] == "2026-12-30"
