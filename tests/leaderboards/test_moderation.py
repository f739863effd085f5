import csv
import random

import pytest

from accounts.models import AuditRecord, Player
from accounts.services import players
from games.fair_play.models import Review, Sign
from games.fair_play.selectors import queue
from leaderboards.models import Entry, Season, Standing, Tally
from leaderboards.roles import MODERATORS
from leaderboards.spreadsheet import as_text
from tests.boards import solution
from tests.callers import Caller, error_of, run_jobs, staff


@pytest.fixture
def moderator(daily):
    return staff("mona", MODERATORS)


def paced(caller, clock, gaps_ms, moves=None):
    caller.start()
    for move, gap in zip(moves or solution(), gaps_ms, strict=False):
        clock.advance(milliseconds=gap)
        caller.play(move)
    return Entry.objects.get(session=caller.session["id"])


def signs_of(entry):
    return [sign for review in Review.objects.filter(pk=entry.session_id) for sign in review.signs]


def human_gaps():
    chance = random.Random(1)
    return [chance.randint(500, 3000) for _ in range(60)]


@pytest.mark.parametrize(
    ("moves", "gap_ms", "held"), [(10, 249, True), (10, 250, False), (9, 1, False)]
)
def test_ten_moves_averaging_under_250_ms_are_held(alice, clock, moves, gap_ms, held):
    paced(alice, clock, [gap_ms] * moves + [0], [*solution()[:moves], "resign"])
    board = alice.board()
    assert (board["count"], "held until a moderator" in board["me"]["notice"]) == (not held, held)


def test_a_held_result_waits_through_a_merge_and_midnight_for_its_verdict(
    guest, bob, moderator, clock
):
    entry = paced(guest, clock, [100] * 60)
    assert not queue().exists()
    guest.sign_up("flash")
    bob.win(clock)
    clock.set("2027-01-02T12:00")
    run_jobs()
    assert (bob.standings(), queue().get().pk) == ([(1, "bob")], entry.session_id)
    assert bob.get(f"results/{entry.session_id}/").status_code == 404

    moderator.judge(entry, "approved")
    run_jobs()
    assert bob.season() == [(1, "flash", 100), (2, "bob", 50)]
    assert not queue().exists()


def test_a_merge_does_not_undo_a_disqualification(guest, moderator, clock):
    moderator.judge(paced(guest, clock, human_gaps()), "disqualified")
    guest.sign_up("sneak")
    assert (guest.standings(), guest.board()["me"]["listed"]) == ([], False)


def test_a_persons_game_shows_no_sign_even_with_moves_in_batches(alice, clock):
    alice.start()
    clock.advance(seconds=9)
    assert alice.send(*["pair 7H 3S", "undo"] * 10).status_code == 200
    assert signs_of(paced(alice, clock, human_gaps())) == []


@pytest.mark.parametrize(
    ("gaps", "sign"),
    [([900, 910] * 30, Sign.EVEN_RHYTHM), ([2000, 20] * 30, Sign.EARLY_MOVES)],
)
def test_a_softer_sign_marks_a_game_without_holding_it(alice, clock, gaps, sign):
    entry = paced(alice, clock, gaps)
    assert (signs_of(entry), entry.listed, queue().count()) == ([sign], True, 1)


def test_an_earlier_attempt_from_the_same_browser_is_a_sign(guest, clock):
    for name, signs in [("rehearsal", []), ("for-real", [Sign.SAME_BROWSER])]:
        guest.sign_up(name)
        assert signs_of(paced(guest, clock, human_gaps())) == signs
        guest.submit("/accounts/logout/")


def test_a_player_reports_a_result_once(alice, bob, guest, moderator, clock):
    entry = paced(alice, clock, human_gaps())
    route, body = f"results/{entry.session_id}/report/", {"reason": "<i>Too good</i>"}
    assert [bob.post(route, body).status_code for _ in range(2)] == [204, 204]
    assert error_of(guest.post(route, body)) == (403, "account_needed")
    assert error_of(alice.post(route, body)) == (409, "refused")
    assert queue().get(pk=entry.session_id).reports.count() == 1
    assert "&lt;i&gt;Too" in moderator.page(f"/results/{entry.session_id}/evidence/")


def test_a_moderator_who_looks_at_an_unsettled_replay_plays_unranked(alice, moderator, clock):
    entry = paced(alice, clock, human_gaps())
    replay = f"results/{entry.session_id}/replay/"
    assert moderator.get(replay).status_code == 404
    assert "pair " not in moderator.page(f"/results/{entry.session_id}/evidence/")
    moderator.look_at(entry)
    assert moderator.get(replay).status_code == 200
    moderator.win(clock)
    assert moderator.standings() == [(1, "alice")]


def test_a_ban_ends_logins_at_once_and_unbanning_restores_results_only(
    alice, bob, moderator, clock
):
    alice.win(clock)
    alice.start("nines")
    alice.play("hint")
    moderator.do(alice.player, "ban", reason="A bot")
    assert (alice.send("hint").status_code, bob.standings()) == (404, [])
    assert Caller().log_in("alice").url == "/accounts/inactive/"

    moderator.do(alice.player, "unban", reason="Not a bot")
    assert (alice.send("hint").status_code, bob.standings()) == (404, [(1, "alice")])
    log = AuditRecord.objects.order_by("pk").values_list("actor__username", "action", "reason")
    assert list(log) == [("mona", "banned", "A bot"), ("mona", "unbanned", "Not a bot")]


def test_an_operation_needs_a_reason_and_staff_need_a_superuser(alice, moderator):
    assert "required" in moderator.do(alice.player, "ban", reason=" ").text
    assert "Only a superuser" in moderator.do(staff("max", MODERATORS).player, "ban").text
    assert not AuditRecord.objects.exists()


@pytest.mark.parametrize("model", [Tally, Season])
def test_recomputing_mends_a_damaged_table(alice, moderator, clock, model):
    alice.win(clock)
    clock.set("2027-01-02T12:00")
    run_jobs()
    Standing.objects.update(points=7)
    moderator.do(model.objects.first(), "recompute")
    run_jobs()
    assert alice.season() == [(1, "alice", 100)]


def test_the_csv_opens_properly_in_a_spreadsheet(moderator, daily, clock):
    for name, seconds in [("さくら", 20), ("formula", 30), ("number", 30)]:
        Caller(name).win(clock, seconds)
    for old, new in [("formula", "=1+1"), ("number", "-2")]:
        Player.objects.filter(username=old).update(username=new)

    body = moderator.client.get(f"/admin/leaderboards/tally/{daily.pk}/results.csv").getvalue()
    assert body.startswith(b"\xef\xbb\xbfrank,player,won,cleared,score_ms,undos,hints\r\n")
    assert [row[:5] for row in csv.reader(body.decode().splitlines()[1:])] == [
        ["1", "さくら", "yes", "52", "20000"],
        ["2", "'=1+1", "yes", "52", "30000"],
        ["2", "'-2", "yes", "52", "30000"],
    ]


@pytest.mark.parametrize("name", ["007", "1e5", "TRUE", "mar-1", "@home", "+44"])
def test_what_a_spreadsheet_would_convert_stays_text(name):
    assert as_text(name) == f"'{name}"


def test_a_name_that_was_taken_away_comes_back_only_by_a_moderator(moderator, guest):
    rude = Caller("rudeword")
    moderator.do(rude.player, "rename", name="player123")
    assert "has withdrawn that name" in rude.submit("/accounts/", username="RudeWord").text
    assert "has withdrawn that name" in guest.sign_up("rudeword").text
    moderator.do(rude.player, "rename", name="rudeword")
    assert Player.objects.get(pk=rude.player.pk).username == "rudeword"


def test_the_audit_log_still_says_who_after_they_delete_their_account(moderator, alice):
    moderator.do(alice.player, "ban")
    players.erase(moderator.player)
    assert "mona (deleted)" in staff("milo", MODERATORS).page("/admin/accounts/auditrecord/")


@pytest.mark.parametrize(("gap_ms", "count"), [(249, 0), (250, 1)])
def test_a_game_left_to_time_out_is_held_like_any_other(alice, clock, gap_ms, count):
    alice.start()
    for move in solution()[:10]:
        clock.advance(milliseconds=gap_ms)
        alice.play(move)
    clock.set("2027-01-02T00:15:08")
    run_jobs()
    assert (alice.board()["count"], len(alice.season())) == (count, count)
