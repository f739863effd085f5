import pytest

from accounts.models import AuditRecord
from games.engine import difficulty, puzzle_grades
from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.models import Challenge, DailySwitch
from games.services import publishing
from tests.boards import OPEN, SEED, first_seed
from tests.callers import TODAYS_TENS, Caller, error_of, run_jobs


def test_a_reroll_has_the_chosen_difficulty(editor, tomorrow):
    editor.do(tomorrow, "reroll", level=1)
    rolled = Challenge.objects.get(pk=tomorrow.pk)
    assert rolled.seed != tomorrow.seed
    assert rolled.difficulty == difficulty.level(rolled.rules, rolled.deck) == 1


def test_a_pasted_seed_may_have_any_case_and_stray_spaces(editor, tomorrow):
    seed = first_seed("tens", winnable=True)
    editor.do(tomorrow, "seed", seed=f" {seed[:30].upper()} \r\n{seed[30:].upper()}\u00a0")
    tomorrow.refresh_from_db()
    assert tomorrow.seed == seed
    assert seed not in str(AuditRecord.objects.values_list())


@pytest.mark.parametrize(
    ("seed", "cause"),
    [
        ("abc", "This has 3 characters"),
        ("g" * 64, "64 hex digits"),
        (SEED.upper(), "already used, by Tens, 2027-01-01"),
        (first_seed("tens", winnable=False), "cannot be won at Tens: best play clears"),
    ],
)
def test_a_bad_seed_is_refused_with_the_reason(editor, tomorrow, seed, cause):
    assert cause in editor.do(tomorrow, "seed", seed=seed).text
    assert Challenge.objects.get(pk=tomorrow.pk).seed == tomorrow.seed


@pytest.fixture
def puzzle(tomorrow):
    publishing.publish(OPEN, [tomorrow.date])
    return Challenge.objects.get(variant=OPEN.id)


def test_a_face_up_deal_is_rerolled_to_its_level_and_previewed_whole(editor, puzzle):
    editor.do(puzzle, "reroll", level=3)
    puzzle.refresh_from_db()
    assert puzzle.difficulty == difficulty.level(OPEN, puzzle.deck) == 3
    assert difficulty.makes_a_daily(OPEN, puzzle.deck, 3)
    page = editor.page(f"/admin/games/challenge/{puzzle.pk}/change/")
    assert (page.count('class="fan"'), page.count('class="card"')) == (13, 52)


def test_a_face_up_deal_that_is_lost_or_falls_to_luck_is_refused(editor, puzzle):
    lost = first_seed(OPEN.id, winnable=False)
    assert "cannot be won at Open Tens." in editor.do(puzzle, "seed", seed=lost).text
    seeds = (f"{number:064x}" for number in range(2000))
    lucky = next(s for s in seeds if puzzle_grades.falls_to_luck(deal(OPEN, deck_from_seed(s))))
    assert "random moves often win it" in editor.do(puzzle, "seed", seed=lucky).text
    assert Challenge.objects.get(pk=puzzle.pk).seed == puzzle.seed


def test_an_open_deal_cannot_be_changed_or_deleted_by_anyone(daily):
    boss = Caller("boss", is_staff=True, is_superuser=True)
    assert "deal cannot change" in boss.do(daily, "reroll", level=1).text
    assert boss.submit(f"/admin/games/challenge/{daily.pk}/delete/", post="yes").status_code == 403
    assert Challenge.objects.get().seed == SEED


@pytest.mark.parametrize(("operation", "fields"), [("preview", {}), ("reroll", {"level": 3})])
def test_whoever_has_seen_or_chosen_a_deal_plays_it_unranked(
    editor, tomorrow, clock, operation, fields
):
    page = f"/admin/games/challenge/{tomorrow.pk}/change/"
    assert "Hidden until" in editor.page(page)
    editor.do(tomorrow, operation, **fields)
    assert Challenge.objects.get(pk=tomorrow.pk).seed in editor.page(page)
    assert "Preview the deal" not in editor.page(page)

    clock.set("2027-01-02T09:00")
    assert editor.get("me/daily/tens/").json()["unranked"]
    editor.win(clock)
    board = editor.board("challenges/2027-01-02/tens/")
    assert (board["count"], board["me"]["notice"][:22]) == (0, "You had seen this deal")


def test_a_look_after_ones_own_attempt_costs_nothing(editor, daily, clock):
    editor.win(clock)
    clock.advance(seconds=1)
    editor.do(daily, "preview")
    assert editor.standings() == [(1, "edith")]


def test_playing_as_a_guest_first_does_not_get_round_a_look(editor, guest, daily, clock):
    editor.do(daily, "preview")
    guest.win(clock)
    guest.log_in("edith")
    assert guest.standings() == []


@pytest.mark.parametrize("settled_first", [True, False])
def test_a_void_day_gives_no_points_and_breaks_no_streak(
    editor, alice, bob, daily, clock, settled_first
):
    for day, players in [("2026-12-31", [alice]), ("2027-01-01", [bob]), ("2027-01-02", [alice])]:
        clock.set(f"{day}T12:00")
        for player in players:
            player.win(clock)
    if settled_first:
        run_jobs()
    editor.do(daily, "void", reason="The <server> was down.")
    run_jobs()

    assert alice.season() == [(1, "alice", 100)]
    assert alice.get("players/alice/").json()["current_streak"] == 2
    assert alice.get(TODAYS_TENS).json()["void_reason"] == "The <server> was down."
    assert "The &lt;server&gt; was down." in alice.page("/leaderboard/2027-01-01/tens/")


def test_a_switched_off_daily_is_not_offered_but_a_begun_day_is_seen_through(editor, alice, clock):
    switch = DailySwitch.objects.get(variant="tens")
    alice.win(clock)
    editor.do(switch, "off")
    assert alice.start()["status"] == "won"

    clock.set("2027-01-02T12:00")
    assert "tens" not in [c["variant"] for c in alice.get("challenges/today/").json()["results"]]
    assert error_of(alice.post("sessions/", {"variant": "tens", "daily": True})) == (
        404,
        "not_found",
    )
    assert "Tens has no daily today" in alice.page("/")

    clock.set("2027-01-03T12:00")
    alice.page("/")
    editor.do(switch, "on")
    alice.win(clock)
    assert alice.get("players/alice/").json()["current_streak"] == 2


def test_an_attempt_can_be_finished_after_midnight_though_the_new_day_is_off(editor, alice, clock):
    clock.set("2027-01-01T23:59")
    begun = alice.start()
    editor.do(DailySwitch.objects.get(variant="tens"), "off")

    clock.set("2027-01-02T00:01")
    assert "Tens has no daily today" in editor.page("/")
    assert "Tens has no daily today" not in alice.page("/")
    assert alice.get("me/daily/tens/").json()["session"]["id"] == begun["id"]
    alice.play("resign")
    assert "Tens has no daily today" in alice.page("/")


def test_boards_and_leagues_stay_open_on_a_day_without_a_daily(editor, alice):
    league = f"/leagues/{alice.post('leagues/', {'name': 'Club'}).json()['id']}/"
    editor.do(DailySwitch.objects.get(variant="tens"), "off")
    for path in (league, "/leaderboard/", "/fairness/"):
        assert "Tens has no daily today" in alice.page(path)
    assert "Tens had no daily that day" in alice.page("/leaderboard/2026-12-31/tens/")
    assert alice.client.get("/leaderboard/2027-01-02/tens/").status_code == 404
