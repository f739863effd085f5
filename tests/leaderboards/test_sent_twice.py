"""Leagues, reports and verdicts: a request that comes twice has the effect and ending of once."""

import pytest

from accounts.models import AuditRecord
from games.fair_play.models import Report
from leaderboards.models import Entry, League, Season, Tally
from leaderboards.roles import MODERATORS
from tests.callers import Caller, at_once, run_jobs, staff
from tests.pages import text_of

AT_ONCE = pytest.param("at once", marks=pytest.mark.django_db(transaction=True))


@pytest.fixture(params=["in turn", AT_ONCE])
def twice(request):
    """Sends a request twice, and returns the ending that both had."""
    together = request.param == "at once"

    def send(call):
        replies = at_once(call, call) if together else [call(), call()]
        first, second = ((reply.status_code, reply.get("Location")) for reply in replies)
        assert first == second
        return first

    return send


@pytest.fixture
def league(alice, bob):
    league = alice.post("leagues/", {"name": "Ours"}).json()
    bob.post("leagues/join/", league)
    return League.objects.get()


def manage(caller, league, action, **fields):
    return caller.submit(f"/leagues/{league.pk}/manage/", action=action, **fields)


def test_founding_a_league(twice, alice):
    ending = twice(lambda: alice.submit("/leagues/", name="Ours"))
    assert ending == (302, f"/leagues/{League.objects.get().pk}/")


def test_another_owner_may_use_the_same_name_but_case_and_spacing_make_no_new_one(league, alice):
    assert alice.post("leagues/", {"name": " OURS "}).json()["id"] == str(league.pk)
    assert Caller("bob").post("leagues/", {"name": "Ours"}).json()["id"] != str(league.pk)


def test_leaving_as_a_member_and_as_the_last_one(twice, league, alice, bob):
    assert twice(lambda: manage(bob, league, "leave")) == (302, "/leagues/")
    assert twice(lambda: alice.delete(f"leagues/{league.pk}/members/Alice/")) == (204, None)
    assert not League.objects.exists()


def test_removing_a_member(twice, league, alice):
    assert twice(lambda: alice.delete(f"leagues/{league.pk}/members/BOB/")) == (204, None)
    assert league.memberships.get().player == alice.player


def test_handing_over(twice, league, alice, bob):
    assert twice(lambda: alice.post(f"leagues/{league.pk}/owner/", {"player": "Bob"}))[0] == 200
    assert League.objects.get().owner == bob.player


def test_renewing_the_link(twice, league, alice):
    secrets = set()

    def renew():
        reply = alice.post(f"leagues/{league.pk}/invitation/", {"replaces": league.invitation})
        secrets.add(reply.json()["invitation"])
        return reply

    twice(renew)
    assert secrets == {League.objects.get().invitation} - {league.invitation}


def test_the_league_page_renews_only_the_link_that_it_showed(league, alice):
    assert f'name="replaces" value="{league.invitation}"' in alice.page(f"/leagues/{league.pk}/")
    manage(alice, league, "renew", replaces=league.invitation)
    renewed = League.objects.get().invitation
    manage(alice, league, "renew", replaces=league.invitation)
    assert League.objects.get().invitation == renewed != league.invitation


def test_a_former_owner_on_an_old_page_is_told_on_the_leagues_page(league, alice):
    manage(alice, league, "hand-over", player="bob")
    page = alice.page(manage(alice, league, "remove", player="bob").url)
    assert "Only the league's owner may do that." in text_of(page)


def test_reporting(twice, alice, bob, clock):
    page = f"/results/{alice.resign_after(clock, moves=1, seconds=5).session['id']}/"
    assert twice(lambda: bob.submit(f"{page}report/", reason="Odd")) == (302, page)
    assert Report.objects.count() == 1
    assert "You have reported this result." in bob.page(page)


def test_verdicts(twice, alice, clock):
    alice.resign_after(clock, moves=1, seconds=5)
    moderator, entry = staff("mona", MODERATORS), Entry.objects.get()
    assert twice(lambda: moderator.judge(entry, "disqualified"))[0] == 302
    assert twice(lambda: moderator.judge(entry, "approved"))[0] == 302
    actions = AuditRecord.objects.order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["disqualified", "approved"]


def test_recomputing(twice, alice, clock):
    alice.resign_after(clock, moves=1, seconds=5)
    clock.set("2027-01-02T12:00")
    run_jobs()
    moderator, day, season = (
        staff("mona", MODERATORS),
        Tally.objects.first(),
        Season.objects.first(),
    )
    assert twice(lambda: moderator.do(day, "recompute"))[0] == 302
    assert twice(lambda: moderator.do(season, "recompute"))[0] == 302
    assert AuditRecord.objects.count() == 2

    clock.advance(minutes=1)
    moderator.do(season, "recompute")
    assert AuditRecord.objects.count() == 3
