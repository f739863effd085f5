"""The boards, the referee, and what is kept."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services.players import erase
from games.fair_play.models import Sign
from games.fair_play.selectors import queue
from games.fair_play.services import screening
from games.models import Action, GameSession
from games.sprints.models import Best, Run
from games.sprints.tasks import tend_sprints
from leaderboards.roles import MODERATORS
from tests.callers import Caller, at_once, ban, staff
from tests.sprinting import board, clear, next_move, rows, sprint


def later(clock, **span):
    tend_sprints()
    clock.advance(**span)
    tend_sprints()


def test_each_player_has_their_best_and_a_tie_goes_to_the_first_there(alice, bob, clock):
    carol = Caller("carol")
    sprint(carol, clock, 2)
    # Bob starts first and stops first, but Alice gets there first.
    bob.start("elevens", sprint=True)
    alice.start("elevens", sprint=True)
    assert clear(alice, clock, 2)["cleared"] == clear(bob, clock, 2)["cleared"] == 2
    bob.play("resign")
    alice.play("resign")
    assert rows(bob) == [(1, "carol", 2), (2, "alice", 2), (3, "bob", 2)]
    assert board(bob)["me"]["rank"] == 3

    sprint(bob, clock, 4)
    sprint(bob, clock, 2)
    sprint(carol, clock, 2)
    sprint(Caller("idle"), clock, 0)
    for period in ("day", "week", "all"):
        assert rows(alice, period) == [(1, "bob", 4), (2, "carol", 2), (3, "alice", 2)]


def test_a_sprint_counts_for_the_day_and_week_in_which_it_began(alice, clock):
    clock.set("2027-01-02 12:00")
    sprint(alice, clock, 6)
    clock.set("2027-01-03 23:59:58.8")
    sprint(alice, clock, 4)
    own = alice.get("me/sprint/elevens/").json()
    assert (own["began_today"], own["day"]["me"]["cleared"]) == (False, 4)
    assert (rows(alice), rows(alice, "week")) == ([], [])
    sprint(alice, clock, 2)
    assert [rows(alice, period)[0][2] for period in ("day", "week", "all")] == [2, 2, 6]


def test_a_guest_sees_the_rank_they_would_have_and_gets_it_by_signing_up(alice, guest, clock):
    sprint(alice, clock, 2)
    sprint(guest, clock, 4)
    found = board(guest)
    assert (found["count"], found["me"]["rank"], found["me"]["listed"]) == (1, 1, False)
    assert "you would be <b>1st</b>" in guest.page("/sprint/elevens/leaderboard/")
    guest.sign_up("gus")
    assert rows(alice, "all") == [(1, "gus", 4), (2, "alice", 2)]


def test_logging_in_keeps_the_better_best_and_a_running_sprint(alice, guest, clock):
    sprint(alice, clock, 4)
    sprint(guest, clock, 2)
    guest.start("elevens", sprint=True)
    tend_sprints()
    guest.log_in("alice")
    assert rows(guest) == [(1, "alice", 4)]
    cleared = clear(guest, clock, 6)["cleared"]
    later(clock, minutes=4)
    assert rows(alice) == [(1, "alice", cleared)]


def test_a_league_ranks_its_members_and_is_closed_to_others(alice, bob, clock):
    league = alice.post("leagues/", {"name": "Ours"}).json()["id"]
    sprint(bob, clock, 4)
    sprint(alice, clock, 2)
    assert rows(alice, prefix=f"leagues/{league}/") == [(1, "alice", 2)]
    page = f"/sprint/elevens/leaderboard/?league={league}"
    assert "<b>1st</b> of 1" in alice.page(page)
    assert bob.get(f"leagues/{league}/sprints/elevens/leaderboard/").status_code == 404
    assert (bob.client.get(page).status_code, Caller().client.get(page).status_code) == (404, 302)


def test_a_ban_hides_a_player_until_it_is_lifted_and_deletion_leaves_nothing(alice, bob, clock):
    id_ = sprint(alice, clock, 4)
    sprint(bob, clock, 2)
    tend_sprints()
    sprint(alice, clock, 6)
    ban(alice.player)
    assert rows(bob, "all") == [(1, "bob", 2)]
    assert bob.get(f"results/{id_}/replay/").status_code == 404
    ban(alice.player, banned=False)
    assert rows(bob, "all") == [(1, "alice", 6), (2, "bob", 2)]
    erase(alice.player)
    assert rows(bob) == [(1, "bob", 2)]
    assert {run.player for run in Run.objects.all()} == {bob.player}


def test_the_export_has_the_run_and_its_moves(alice, clock):
    id_ = sprint(alice, clock, 2)
    tend_sprints()
    export = json.loads(alice.get("me/export/").getvalue())
    assert export["sprints"][-1]["game"] == export["games"][-1]["id"] == id_
    assert {best["period"] for best in export["sprints"][-1]["best_of"]} == {"day", "week", "all"}


def test_a_script_is_held_however_slowly_it_begins(alice, clock):
    id_ = alice.start("thirteens", sprint=True)["id"]
    clear(alice, clock, 2)
    for _ in range(2):
        move = next_move(id_)
        alice.send(*[move, "undo"] * 100)
    clock.advance(seconds=20)
    clear(alice, clock, 4)
    for _ in range(110):
        alice.play(next_move(id_))
    alice.play("resign")
    assert alice.get("me/sprint/thirteens/").json()["counts"] is False
    assert rows(alice, variant="thirteens") == []
    assert "too_fast" in queue().get().signs

    mona = staff("mona", MODERATORS)
    assert "Every move" in mona.page(f"/results/{id_}/evidence/")
    mona.judge(id_, "approved")
    assert rows(alice, variant="thirteens") == [(1, "alice", alice.session["cleared"])]


def test_an_honest_run_of_several_deals_shows_no_sign(alice, clock):
    alice.start("thirteens", sprint=True)
    clear(alice, clock, 160)
    later(clock, minutes=4)
    assert Best.objects.exists()
    assert not queue().exists()


def test_a_verdict_falls_back_on_the_next_best_and_can_be_reversed(alice, bob, clock):
    sprint(alice, clock, 4)
    best = sprint(alice, clock, 6)
    for _ in range(12):
        sprint(alice, clock, 2)
    later(clock, days=30)
    assert bob.post(f"results/{best}/report/", {"reason": "Too good"}).status_code == 204
    mona = staff("mona", MODERATORS)
    assert "Elevens sprint, 1 January 2027" in mona.page("/admin/fair_play/review/")
    mona.judge(best, "disqualified")
    assert rows(bob, "all") == [(1, "alice", 4)]
    assert "Elevens sprint" in alice.page("/leaderboard/")

    sprint(alice, clock, 2)
    later(clock, hours=1)
    mona.judge(best, "approved")
    assert rows(bob, "all") == [(1, "alice", 6)]


def test_what_is_kept_does_not_grow_with_play(alice, bob, clock):
    reported = sprint(alice, clock, 2)
    for _ in range(5):
        sprint(alice, clock, 4)
    tend_sprints()
    bob.post(f"results/{reported}/report/", {"reason": "Odd"})
    kept = []
    for _ in range(3):
        for cards in [2] * 12 + [0] * 2:
            sprint(alice, clock, cards)
        later(clock, minutes=20)
        kept.append((Run.objects.count(), GameSession.objects.count(), Action.objects.count()))
        clock.advance(days=14)
    # The best five of all time and of the week, the latest ten, and the one under review.
    assert kept[1][:2] == kept[2][:2] == (5 + 12 + 1, 5 + 12 + 1)
    assert kept[2][2] < 100
    assert str(queue().get().session_id) == reported
    tend_sprints()
    assert [(best.period, best.cleared) for best in Best.objects.all()] == [("all", 4)]


def test_marked_runs_do_not_pile_up_and_the_best_of_each_sort_stays(alice, clock):
    def marked(cards, *signs):
        id_ = sprint(alice, clock, cards)
        screening.note(GameSession.objects.get(pk=id_), signs)
        return id_

    clean, counting = marked(2), marked(4, Sign.TIMER_PACED)
    held = [marked(6, Sign.TOO_FAST) for _ in range(18)]
    later(clock, minutes=20)
    assert {str(review.session_id) for review in queue()} == {counting, *held[:5], *held[-10:]}
    assert rows(alice, "all") == [(1, "alice", 4)]
    staff("mona", MODERATORS).judge(counting, "disqualified")
    assert board(alice, "all")["me"]["session"] == clean


@pytest.mark.storeless
def test_a_board_is_read_from_its_index_alone(alice, clock):
    sprint(alice, clock, 2)
    tend_sprints()
    with CaptureQueriesContext(connection) as queries:
        board(alice, "all")
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL reads a small table whole.")
    with connection.cursor() as cursor:
        plans = [
            row[-1]
            for sql in [query["sql"] for query in queries if "sprints_" in query["sql"]]
            for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
        ]
    assert sum("COVERING INDEX sprint_board" in plan for plan in plans) == 3
    assert [plan for plan in plans if "SCAN" in plan and "runs_open" not in plan] == []


@pytest.mark.django_db(transaction=True)
def test_pages_and_the_job_may_settle_one_players_runs_at_once(alice, bob, clock):
    for cards in (2, 6, 4):
        sprint(alice, clock, cards)
    at_once(tend_sprints, lambda: board(alice), lambda: board(bob))
    assert rows(bob, "all") == [(1, "alice", 6)]
