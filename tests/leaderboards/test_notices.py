"""Players are told, once, what others have done to their results and memberships."""

import pytest

from leaderboards.models import Entry
from leaderboards.roles import MODERATORS
from tests.callers import staff
from tests.pages import text_of


@pytest.fixture
def judge(alice, clock):
    alice.resign_after(clock, moves=1, seconds=5)
    moderator = staff("mona", MODERATORS)
    return lambda verdict: moderator.judge(Entry.objects.get(), verdict)


def test_a_disqualification_and_its_reversal_are_each_told_once(alice, judge):
    judge("disqualified")
    assert "disqualified, and no longer counts: Tens, 1 January 2027" in text_of(
        alice.page("/play/")
    )
    judge("approved")
    assert "has been approved" in alice.page("/play/")
    assert "A game of yours" not in alice.page("/play/")


def test_only_the_latest_verdict_is_told(alice, judge):
    for verdict in ("disqualified", "approved", "disqualified"):
        judge(verdict)
    page = alice.page("/play/")
    assert "been disqualified" in page
    assert "approved" not in page


def test_a_report_that_came_to_nothing_is_not_told(alice, bob, judge):
    bob.post(f"results/{alice.session['id']}/report/", {"reason": "Odd"})
    judge("approved")
    assert Entry.objects.get().session.verdict == "approved"
    assert "A game of yours" not in alice.page("/play/")


def test_a_removed_member_is_told(alice, bob):
    league = alice.post("leagues/", {"name": "<Ours>"}).json()
    bob.post("leagues/join/", league)
    alice.delete(f"leagues/{league['id']}/members/bob/")
    assert "&lt;Ours&gt;</bdi></b> has removed you" in bob.page("/leagues/")
