from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from leaderboards.tournaments.models import Tournament
from tests.callers import Caller, error_of
from tests.html_forms import form_at
from tests.organising import Cup, plan
from tests.pages import text_of


@pytest.mark.parametrize(("ready", "rounds", "openings"), [("lunch", 3, 1), ("week", 7, 7)])
def test_a_ready_form_needs_no_typing(olga, ready, rounds, openings):
    form = form_at(olga, f"/tournaments/new/?ready={ready}")
    for _ in range(2):
        assert olga.submit("/tournaments/new/", **form.filled(csrfmiddlewaretoken=[])).url
    made = Tournament.objects.get().rounds.all()
    assert len({each.seed for each in made}) == rounds
    assert len({each.opens_at for each in made}) == openings


def test_times_are_typed_in_the_organisers_zone_and_go_in_a_calendar_file(olga, clock):
    times = {"starts_at": "2027-01-02T09:00", "ends_at": "2027-01-02 10:00", "zone": "Asia/Tokyo"}
    cup = Cup(clock, olga, **times, in_turn=True, variants=["tens", "nines"], name="A, b; c")
    events = Calendar.from_ical(olga.page(f"{cup.url}rounds.ics")).events
    assert [event.start for event in events] == [
        datetime(2027, 1, 2, 0, minute, tzinfo=UTC) for minute in (0, 30)
    ]
    assert events[1]["summary"] == "A, b; c, round 2"
    assert cup.round(2).variant == "nines"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rounds_counted": 3}, "more than there are rounds"),
        ({"rounds": 15}, "less than or equal to 14"),
        ({"starts_at": "2027-01-01T10:00", "ends_at": "2027-01-01T11:00"}, "end in the future"),
        ({"starts_at": "2027-01-02T10:00", "ends_at": "2027-01-02T09:00"}, "end after it starts"),
        ({"starts_at": "2026-01-01T12:00"}, "more than two months ago"),
        ({"starts_at": "0001-01-01T00:00", "zone": "Asia/Tokyo"}, "more than two months ago"),
        ({"ends_at": "2027-04-01T12:00"}, "two months at most"),
        ({"ends_at": "2027-01-01T12:08", "in_turn": True}, "five minutes"),
        ({"starts_at": "2027-01-01T08:00", "in_turn": True}, "over already"),
        ({"starts_at": "9999-12-31T23:59", "zone": "America/Adak"}, "within a year"),
        ({"starts_at": "2027-03-28T02:30", "zone": "Europe/Paris"}, "may not exist"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_with_its_cause(olga, clock, change, cause):
    assert cause in olga.submit("/tournaments/new/", **plan(clock, **change)).text


def test_a_leagues_owner_runs_one_for_that_league_alone(alice, bob, cleo, clock):
    league = alice.post("leagues/", {"name": "Ours"}).json()
    bob.post("leagues/join/", league)
    assert bob.submit("/tournaments/new/", **plan(clock)).status_code == 403
    assert "required" in alice.submit("/tournaments/new/", **plan(clock)).text
    cup = Cup(clock, alice, league=league["id"])

    assert cup.url in bob.page(f"/leagues/{league['id']}/")
    assert cup.start(bob, 1).status_code == 201
    assert bob.submit(f"{cup.url}decide/", action="cancel", reason="Mine").status_code == 403
    assert error_of(cup.start(cleo, 1)) == (404, "not_found")
    assert cleo.client.get(cup.url).status_code == 404
    assert "Cup" not in cleo.page("/tournaments/") + cleo.page("/")
    alice.delete(f"leagues/{league['id']}/members/bob/")
    assert "members of its league" in cup.start(bob, 2).text
    assert Caller().client.get(cup.url).url == f"/accounts/login/?next={cup.url}"


def test_home_and_the_result_screen_point_to_an_open_round(cup, alice, clock):
    assert "Round 1 of Cup is open." in text_of(alice.page("/"))
    cup.play(1, alice=30)
    outlook = f"/results/{alice.win(clock)['id']}/outlook/"
    assert "Round 2 of Cup is open." in text_of(alice.page(outlook))
    cup.play(2, alice=30)
    assert "Cup" not in alice.page(outlook)


def test_a_corrected_plan_is_not_taken_for_the_first(cup, olga, clock):
    assert "starts then already" in olga.submit("/tournaments/new/", **plan(clock, rounds=3)).text


@pytest.mark.parametrize(("first", "last"), [("03-25", "04-01"), ("10-28", "11-04")])
def test_daily_rounds_keep_their_hour_when_the_clocks_change(olga, clock, first, last):
    times = {"starts_at": f"2027-{first}T00:00", "ends_at": f"2027-{last}T00:00"}
    cup = Cup(clock, olga, **times, zone="Europe/Berlin", rounds=7, in_turn=True)
    berlin = ZoneInfo("Europe/Berlin")
    opening = [each.opens_at.astimezone(berlin) for each in cup.stored.rounds.order_by("number")]
    assert [f"{time:%H:%M}" for time in opening] == ["00:00"] * 7
    assert len({time.date() for time in opening}) == 7


def test_short_rounds_are_equally_long_while_the_clocks_change(olga, clock):
    times = {"starts_at": "2027-03-28T01:00", "ends_at": "2027-03-28T05:00"}
    cup = Cup(clock, olga, **times, zone="Europe/Berlin", rounds=4, in_turn=True)
    lengths = {each.closes_at - each.opens_at for each in cup.stored.rounds.all()}
    assert lengths == {timedelta(minutes=45)}


def test_only_a_leagues_members_are_offered_its_tournament(alice, bob, olga, clock):
    league = alice.post("leagues/", {"name": "Ours"}).json()
    bob.post("leagues/join/", league)
    cup = Cup(clock, alice, league=league["id"]).among(bob)
    assert ">Enter<" in bob.page(cup.url)
    cup.play(1, bob=30)
    assert "Play round 2" in bob.page(cup.url)
    alice.delete(f"leagues/{league['id']}/members/bob/")
    for outsider in (olga, bob):
        page = outsider.page(cup.url)
        assert "Only the members of its league can play" in page
        assert ">Enter<" not in page
        assert "Play round" not in page
        assert outsider.client.get(f"/rounds/{cup.round(2).id}/").url == cup.url
