"""Open Tens through the API and the pages. Its rules are in engine/test_face_up.py."""

import uuid
from datetime import timedelta

import pytest

from games.engine import plans, solver
from games.engine.cards import PACK
from games.engine.rules import legal_moves
from games.engine.seeds import deck_from_seed
from games.fair_play.models import Review
from games.fair_play.services import screening
from games.models import Challenge, GameSession
from games.services import publishing
from tests.boards import OPEN, first_seed
from tests.callers import error_of, run_jobs
from tests.organising import tens
from tests.pages import link_in
from tests.racing import Room

SEED = first_seed(OPEN.id, winnable=True)
LOST_DECK = deck_from_seed(first_seed(OPEN.id, winnable=False))


@pytest.fixture(autouse=True)
def puzzle(daily):
    return Challenge.objects.create(
        date=daily.date, variant=OPEN.id, seed=SEED, difficulty=5, disguised=True
    )


def stored(caller):
    return GameSession.objects.get(pk=caller.session["id"])


def go_wrong(caller):
    """Plays well until a losing move is on offer, and makes it. Returns the moves that keep it."""
    while True:
        position = stored(caller).game.position
        keeping = list(solver.safe_moves(position))
        if losing := [move for move in legal_moves(position) if move not in keeping]:
            caller.play(str(losing[0]))
            return list(map(str, keeping))
        caller.play(str(keeping[0]))


def play_on(caller):
    caller.play(str(next(legal_moves(stored(caller).game.position))))


def review_of(caller):
    return caller.get(f"results/{caller.session['id']}/review/").json()


def test_a_session_shows_every_pile(alice):
    deck = deck_from_seed(SEED)
    game = alice.start(OPEN.id, deck=deck)
    assert game["piles"] == [list(deck[pile::13]) for pile in range(13)]
    assert (game["board"], game["talon"], game["dealt"]) == (list(deck[:13]), 0, list(deck))
    assert alice.start("tens")["piles"] is None


def test_one_request_may_play_the_cards_that_it_uncovers(alice, clock):
    alice.start(OPEN.id)
    clock.advance(seconds=90)
    assert alice.send(*alice.solution()).json()["status"] == "won"
    assert alice.standings("challenges/2027-01-01/tens-open/") == [(1, "alice")]


def test_following_hints_wins(alice):
    alice.start(OPEN.id)
    while alice.session["status"] != "won":
        alice.play(alice.play("hint")["hint"])
    assert alice.session["undos"] == 0


def test_a_lost_games_hint_is_the_way_back_which_costs_one_undo(alice, clock):
    alice.start(OPEN.id)
    go_wrong(alice)
    kept = alice.session["line"][:-1]
    play_on(alice)
    hinted = alice.play("hint")
    assert (hinted["hint"], hinted["hint_steps"]) == ("undo", 2)

    back = alice.play("undo 2")
    assert (back["line"], back["undos"], back["version"]) == (kept, 1, hinted["version"] + 1)
    assert alice.send("UNDO  2", version=hinted["version"]).json()["version"] == back["version"]
    assert error_of(alice.send("undo 40"))[:2] == (422, "illegal_move")

    clock.advance(seconds=100)
    rest = map(str, solver.solve(stored(alice).game.position).moves)
    game = alice.play(*rest)
    assert game["score_ms"] == 100_000 + 5_000 + 15_000
    assert [move["move"] for move in review_of(alice)["moves"]] == game["line"]
    replay = alice.get(f"results/{game['id']}/replay/").json()
    assert "undo 2" in [action["move"] for action in replay["actions"]]
    ghost = alice.get("challenges/2027-01-01/tens-open/ghosts/").json()["results"][0]
    assert ghost["pace"][-1] == {"at_ms": 120_000, "cleared": 52}


def test_a_deal_that_was_never_winnable_says_so(alice):
    alice.start(OPEN.id, deck=LOST_DECK)
    hinted = alice.play("hint")
    assert (hinted["hint"], hinted["hint_steps"]) == ("undo", 0)
    alice.play("resign")
    assert review_of(alice)["analysis"] == {"deal_can_be_won": False, "wrong_turns": []}
    assert "could not be won" in alice.page(f"/results/{hinted['id']}/review/")


def test_of_an_uploads_many_hints_only_the_last_is_searched_for(alice):
    deck = deck_from_seed(SEED)
    alice.start(OPEN.id, deck=deck)
    line = alice.solution()
    moves = [*(each for move in line[:-1] for each in ("hint", move)), "undo 5", *line[-6:]]
    upload = {"id": str(uuid.uuid4()), "variant": OPEN.id, "deck": deck, "moves": moves}
    plans.search.cache_clear()
    game = alice.post("practice/", upload | {"times_ms": list(range(len(moves)))}).json()
    assert (game["status"], game["hints"], game["undos"]) == ("won", 33, 1)
    assert plans.search.cache_info().misses <= 2


def test_a_daily_is_disguised_whatever_the_site_says(alice, bob, puzzle):
    tomorrow = puzzle.date + timedelta(days=1)
    Challenge.objects.create(
        date=tomorrow, variant=OPEN.id, seed="0a" * 32, difficulty=6, disguised=True
    )
    tens("site", "--disguise", "on")
    tens("site", "--disguise", "off")
    assert Challenge.objects.get(date=tomorrow, variant=OPEN.id).disguised
    Challenge.objects.update(disguised=False)
    assert alice.start(OPEN.id)["piles"] != bob.start(OPEN.id)["piles"]


def test_a_race_between_friends_is_disguised_too(alice, bob, clock):
    Room.running(clock, alice, bob, variant=OPEN.id)
    assert alice.session["disguise"]
    assert alice.session["piles"] != bob.session["piles"]


def test_no_card_shows_before_the_clock_runs(alice, bob, clock):
    game = bob.win(clock, variant=OPEN.id)
    day = "challenges/2027-01-01/tens-open/"
    routes = ["me/daily/tens-open/", day, f"{day}leaderboard/", f"{day}ghosts/"]
    for route in [*routes, f"results/{game['id']}/"]:
        reply = alice.get(route)
        assert reply.status_code == 200
        assert not [card for card in [*PACK, SEED] if f'{card}"' in reply.text]
    for part in ("review", "replay"):
        assert alice.get(f"results/{game['id']}/{part}/").status_code == 404
        assert alice.client.get(f"/results/{game['id']}/{part}/").status_code == 404


def test_the_review_waits_for_the_finish(alice):
    alice.start(OPEN.id)
    go_wrong(alice)
    assert alice.get(f"results/{alice.session['id']}/review/").status_code == 404


def test_the_review_marks_the_move_that_lost_and_what_would_have_kept_it(alice):
    alice.start(OPEN.id)
    alice.play("hint")
    keeping = go_wrong(alice)
    losing, number = alice.session["line"][-1], len(alice.session["line"])
    play_on(alice)
    alice.play("resign")
    [turn] = review_of(alice)["analysis"]["wrong_turns"]
    assert (turn["move"], turn["number"], turn["after_actions"]) == (losing, number, number)
    assert (turn["instead"], turn["was_taken_back"]) == (keeping, False)
    page = alice.page(f"/results/{alice.session['id']}/review/")
    assert f"Move {number} lost the game" in page
    assert link_in(page, "Try again from here").endswith(f"/retry/?after={number}")


def test_a_mistake_that_was_taken_back_is_shown_once(alice):
    alice.start(OPEN.id)
    go_wrong(alice)
    losing = alice.session["line"][-1]
    alice.play("undo", losing, "undo", "resign")
    [turn] = review_of(alice)["analysis"]["wrong_turns"]
    assert (turn["move"], turn["was_taken_back"]) == (losing, True)
    page = alice.page(f"/results/{alice.session['id']}/review/")
    ending = page[page.index("It could still be won") :]
    assert alice.client.get(link_in(ending, "Try again from here")).status_code == 200


@pytest.mark.parametrize(("undos", "is_said"), [(1, True), (21, False)])
def test_a_needless_turn_back_is_no_wrong_turn_if_all_were_read(alice, undos, is_said):
    alice.start(OPEN.id)
    line = alice.solution()
    alice.send(*[line[0], "undo"] * undos, *line)
    assert ("No wrong turn" in alice.page(f"/results/{alice.session['id']}/review/")) == is_said


def test_a_game_given_up_at_once_replays_with_all_its_cards(alice, clock):
    game = alice.start(OPEN.id)
    clock.advance(days=2)
    run_jobs()
    assert alice.get(f"results/{game['id']}/replay/").json()["dealt"] == game["dealt"]


def test_thinking_first_and_then_playing_straight_through_shows_no_sign(alice, clock):
    for _ in range(3):
        publishing.publish(OPEN, [clock.now.date()])
        alice.start(OPEN.id)
        clock.advance(seconds=45)
        for place, move in enumerate(alice.solution()):
            # A pair is two taps, and a park one.
            clock.advance(milliseconds=(150 + 20 * (place % 3)) * (len(move.split()) - 1))
            alice.play(move)
        assert screening.slow_signs(stored(alice)) == []
        clock.advance(days=1)
    assert not Review.objects.exists()


def test_sliding_back_and_forth_is_not_too_fast(alice, clock):
    alice.start(OPEN.id)
    line = alice.solution()
    clock.advance(seconds=40)
    for _ in range(8):
        alice.send(*line[:30], "undo 30")
    assert alice.send(*line).json()["undos"] == 8
    assert (stored(alice).status, stored(alice).verdict) == ("won", "none")


def test_a_machine_that_wins_at_once_is_held(alice):
    alice.start(OPEN.id)
    alice.play(*alice.solution())
    assert stored(alice).verdict == "held"


def test_coaching_offers_no_drill(alice, clock):
    for _ in range(6):
        alice.win(clock, variant=OPEN.id)
        clock.advance(days=1)
    page = alice.page("/coaching/tens-open/")
    assert "thinking ahead" in page
    assert "Pairs and sets" not in page
