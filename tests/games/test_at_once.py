import pytest

from accounts.models import Player
from games.models import Action, GameSession
from games.tasks import settle_challenges
from leaderboards.models import Entry, FinalRank
from tests.boards import solution
from tests.callers import at_once, error_of

pytestmark = pytest.mark.django_db(transaction=True)


def test_racing_starts_make_one_guest_and_one_attempt(guest):
    replies = at_once(*[lambda: guest.post("sessions/", {"variant": "tens", "daily": True})] * 4)
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 201]
    assert {reply.json()["id"] for reply in replies} == {str(GameSession.objects.get().id)}
    assert Player.objects.count() == 1


def test_the_winning_move_sent_twice_at_once_succeeds_twice_and_counts_once(alice, clock):
    alice.start()
    clock.advance(seconds=60)
    *most, last = solution()
    version = alice.play(*most)["version"]

    for _ in ("at first", "and after the reply was lost"):
        replies = at_once(*[lambda: alice.send(last, version=version)] * 2)
        assert [(r.status_code, r.json()["status"]) for r in replies] == [(200, "won")] * 2
    assert Action.objects.count() == version + 1
    assert alice.standings() == [(1, "alice")]


def test_of_two_tabs_at_move_five_one_lands_and_the_other_catches_up(alice):
    alice.start()
    alice.play(*solution()[:5])

    replies = at_once(lambda: alice.send("undo", version=5), lambda: alice.send("hint", version=5))
    landed, refused = sorted(replies, key=lambda reply: reply.status_code)
    assert (landed.status_code, error_of(refused)) == (200, (409, "stale_version"))
    assert refused.json()["session"] == landed.json()

    ended = alice.play("resign")
    assert error_of(alice.send("undo", version=6)) == (409, "stale_version")
    assert alice.reread() == ended


def test_two_workers_and_a_late_move_settle_a_day_once(alice, bob, clock):
    alice.win(clock)
    bob.start()
    clock.set("2027-01-02T00:15:08")

    *_, late = at_once(settle_challenges, settle_challenges, lambda: bob.send("pair 7H 3S"))
    assert error_of(late) == (422, "illegal_move")
    assert Entry.objects.count() == 2
    assert sorted(FinalRank.objects.values_list("rank", "entry__player__username")) == [
        (1, "alice"),
        (2, "bob"),
    ]
