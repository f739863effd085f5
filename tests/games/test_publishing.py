from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from django.test import Client
from django.utils import timezone

from games import days
from games.engine import difficulty, puzzle_grades
from games.engine.position import deal
from games.engine.solver import solve
from games.engine.variants import VARIANTS
from games.models import Challenge
from games.services import publishing
from games.tasks import prepare_challenges
from tests.callers import at_once, error_of

TENS = VARIANTS["tens"]


def test_a_fortnight_of_winnable_deals_climbs_from_monday_to_sunday(db, clock):
    prepare_challenges()

    for variant in VARIANTS.values():
        fortnight = Challenge.objects.filter(variant=variant.id).order_by("date")
        assert [c.date for c in fortnight] == [date(2027, 1, day) for day in range(1, 15)]
        assert all(solve(deal(variant, c.deck)).end.won for c in fortnight)
        week = fortnight[3:10]
        assert [c.difficulty for c in week] == [1, 2, 3, 4, 5, 6, 7]
        starts = [deal(variant, c.deck) for c in week]
        if variant.face_up:
            ratings = [puzzle_grades.trap_weight(start) for start in starts]
            assert all(
                c.disguised and difficulty.makes_a_daily(variant, c.deck, c.difficulty)
                for c in week
            )
        else:
            ratings = [difficulty.scarcity(variant, c.deck) for c in week]
        assert ratings == sorted(ratings)

    before = set(Challenge.objects.values_list("date", "variant", "seed"))
    prepare_challenges()
    assert set(Challenge.objects.values_list("date", "variant", "seed")) == before


@pytest.mark.django_db(transaction=True)
def test_publishing_from_several_workers_at_once_gives_one_challenge(clock):
    published = at_once(*[lambda: publishing.todays_challenge(TENS, timezone.now())] * 4)
    assert {challenge.seed for challenge in published} == {Challenge.objects.get().seed}


def test_the_first_request_of_the_day_publishes_it(db, clock):
    results = Client().get("/api/v1/challenges/today/").json()["results"]
    assert [(c["date"], c["variant"], c["seed"]) for c in results] == [
        ("2027-01-01", variant, None) for variant in VARIANTS
    ]


def test_a_challenge_states_its_window_and_commitment(guest):
    assert guest.get("challenges/2027-01-01/tens/").json() == {
        "date": "2027-01-01",
        "variant": "tens",
        "title": "",
        "void_reason": "",
        "disguised": False,
        "difficulty": 5,
        "difficulty_name": "Tricky",
        "opens_at": "2027-01-01T00:00:00Z",
        "closes_at": "2027-01-02T00:00:00Z",
        "deadline": "2027-01-02T00:15:00Z",
        "commitment": "7cf24a74bb656fe4cd2144d0a46423f8923c4f0d23ddfdc97330cea5c53a00fa",
        "seed": None,
    }


@pytest.mark.parametrize(
    "route", ["2026-06-01/tens", "2027-02-30/tens", "9999-12-31/tens", "2027-01-01/twelves"]
)
def test_a_challenge_that_never_opened_is_not_found(guest, route):
    assert error_of(guest.get(f"challenges/{route}/")) == (404, "not_found")


@pytest.mark.parametrize("zone", ["UTC", "America/New_York", "Europe/Rome", "America/Havana"])
@pytest.mark.parametrize("change", [date(2027, 3, 14), date(2027, 3, 28), date(2027, 11, 7)])
def test_days_follow_each_other_exactly_when_the_clocks_change(settings, zone, change):
    """Havana changes its clocks at midnight itself."""
    settings.TIME_ZONE = zone
    start = datetime(change.year, change.month, change.day, tzinfo=UTC) - timedelta(days=2)
    moments = [start + timedelta(minutes=30 * step) for step in range(240)]
    for moment in moments:
        day = days.day_at(moment)
        assert days.opening(day) <= moment < days.closing(day)
        assert days.deadline(day) - days.closing(day) == timedelta(minutes=15)
    assert {(days.day_at(b) - days.day_at(a)).days for a, b in pairwise(moments)} == {0, 1}


@pytest.mark.parametrize("zone", ["UTC", "America/New_York"])
def test_new_york_and_rome_get_one_deal_and_a_new_one_each_day(settings, clock, alice, bob, zone):
    settings.TIME_ZONE = zone
    seen = {}
    for day in ("03-13", "03-14", "03-15", "03-27", "03-28", "03-29", "11-06", "11-07", "11-08"):
        clock.set(f"2027-{day}T23:30")
        with timezone.override("America/New_York"):
            in_new_york = alice.start()
        with timezone.override("Europe/Rome"):
            in_rome = bob.start()
        assert (in_new_york["date"], in_new_york["board"]) == (f"2027-{day}", in_rome["board"])
        seen[day] = tuple(in_rome["board"])
    assert len(set(seen.values())) == len(seen)
