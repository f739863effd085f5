"""One sprint, from its start to its end."""

import re
import threading

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.moves import parse_move
from games.engine.variants import VARIANTS
from games.game_clock import Arrival
from games.models import GameSession
from games.models import sessions as session_models
from games.services import moving
from games.sprints import dealer, deals
from games.sprints.tasks import tend_sprints
from leaderboards.progress.selectors.coaching import coaching
from tests.boards import DECK
from tests.callers import Caller, error_of
from tests.games.test_waits import queued
from tests.sprinting import clear, next_move, rows


def stored(caller):
    return GameSession.objects.get(pk=caller.session["id"])


def up_to_the_winning_move(caller, clock):
    while True:
        game = stored(caller).game
        move = game.hint()
        if game.play(move).position.won:
            return str(move)
        clock.advance(milliseconds=500)
        caller.play(str(move))


def test_a_won_deal_is_answered_with_the_next_and_cards_add_up(alice, clock):
    response = alice.post("sessions/", {"variant": "tens", "sprint": True})
    first = alice.session = response.json()
    assert (response.status_code, first["kind"], first["cleared"]) == (201, "sprint", 0)

    winning = up_to_the_winning_move(alice, clock)
    second = alice.play(winning)
    assert (second["status"], second["cleared"], second["talon"]) == ("playing", 52, 39)
    assert (second["line"], second["dealt"]) == ([], second["board"])
    assert second["board"] != first["board"]
    assert alice.send(winning, version=second["version"] - 1).json()["board"] == second["board"]
    assert error_of(alice.send("undo")) == (422, "illegal_move")

    later = clear(alice, clock, 110)
    # As after a restart.
    dealer._stock.clear()
    session_models._replayed.cache_clear()
    assert alice.reread() == later


def test_it_ends_after_three_minutes_and_an_undo_adds_nothing(alice, clock):
    alice.start(sprint=True)
    clear(alice, clock, 4)
    cleared = alice.play("undo")["cleared"]
    assert error_of(alice.send("hint")) == (422, "illegal_move")
    clock.set("2027-01-01 12:02:59.999")
    assert alice.reread()["status"] == "playing"

    clock.advance(milliseconds=1)
    refused = alice.send(next_move(alice.session["id"]))
    assert "three minutes" in refused.json()["detail"]
    ended = alice.reread()
    assert (ended["status"], ended["cleared"], ended["score_ms"]) == ("ended", cleared, 180_000)


def test_a_move_that_came_in_time_counts_and_its_wait_extends_the_sprint(alice, bob, clock):
    alice.start("thirteens", sprint=True)
    clock.advance(seconds=179)
    assert queued(alice, clock, 5250, next_move(alice.session["id"])).status_code == 200
    clock.advance(milliseconds=700)
    assert alice.reread()["status"] == "playing"
    clock.advance(milliseconds=100)
    assert rows(alice, variant="thirteens") == [(1, "alice", alice.session["cleared"])]


def test_nobody_else_ends_a_sprint_while_a_move_may_be_waiting(alice, bob, clock):
    alice.start("thirteens", sprint=True)
    cleared = clear(alice, clock, 2)["cleared"]
    clock.advance(seconds=186)
    tend_sprints()
    assert rows(bob, variant="thirteens") == []
    assert not stored(alice).finished

    clock.advance(seconds=10)
    tend_sprints()
    assert stored(alice).score_ms == 180_000
    assert rows(bob, variant="thirteens") == [(1, "alice", cleared)]


def test_a_request_cannot_test_guesses_about_the_next_deal(alice, clock):
    """The cards of a deal's last move were seen, but not in the deal that follows."""
    while True:
        alice.start("thirteens", sprint=True)
        game, following = stored(alice).game, stored(alice).occasion.deck_after(1)[:10]
        moves = []
        while not game.position.won:
            moves.append(game.hint())
            game = game.play(moves[-1])
        if set(moves[-1].cards) <= set(following):
            break
    winning = up_to_the_winning_move(alice, clock)
    assert error_of(alice.send(winning, winning)) == (422, "illegal_move")
    assert alice.play(winning, winning)["cleared"] > 52


def test_nothing_shows_an_undealt_card_or_the_seed_during_a_run(alice, clock):
    id_ = alice.start(sprint=True)["id"]
    game = stored(alice)
    replies = [alice.get(route) for route in ("me/export/", "me/sprint/tens/", f"sessions/{id_}/")]
    text = "".join(reply.getvalue().decode() for reply in replies)
    assert game.seed not in text
    assert set(re.findall(r'"([2-9ATJQK][CDHS])"', text)) == set(game.deck[:13])
    assert alice.get(f"results/{id_}/replay/").status_code == 404


def wait_for_the_dealer():
    dealer._ahead.submit(lambda: None).result()


def test_a_late_move_makes_the_queries_of_an_early_one(alice, clock):
    def cost():
        move = next_move(alice.session["id"])
        wait_for_the_dealer()
        with CaptureQueriesContext(connection) as queries:
            alice.play(move)
        return len(queries)

    alice.start("thirteens", sprint=True)
    early = cost()
    clear(alice, clock, 160)
    assert cost() == early


@pytest.mark.parametrize("is_new_process", [False, True])
def test_no_batch_of_moves_makes_a_deal(alice, clock, monkeypatch, is_new_process):
    seed = alice.start("thirteens", sprint=True) and stored(alice).seed
    clear(alice, clock, 110)
    winning, made_here, make = up_to_the_winning_move(alice, clock), [], deals.deck_after
    wait_for_the_dealer()
    if is_new_process:
        dealer._stock.clear()

    def noted(*key):
        if threading.current_thread() is threading.main_thread():
            made_here.append(key)
        return make(*key)

    monkeypatch.setattr(deals, "deck_after", noted)
    game, move = stored(alice), parse_move(winning)
    turn = moving.Turn(alice.player, game.id, game.version, [move], Arrival(clock.now))
    groups = moving.make_moves([turn])
    assert (next(groups), made_here) == ([] if is_new_process else [turn], [])
    assert list(groups) == ([[turn]] if is_new_process else [])
    assert turn.session.game.position.board == make("thirteens", seed, 3)[:10]


def test_a_second_start_ends_the_first_which_counts_as_it_stands(alice, clock):
    alice.start("thirteens", sprint=True)
    first = clear(alice, clock, 4)
    response = alice.post("sessions/", {"variant": "tens", "sprint": True})
    assert response.status_code == 201
    assert alice.reread()["status"] == "ended"
    assert rows(alice, variant="thirteens") == [(1, "alice", first["cleared"])]


@pytest.mark.parametrize("variant", sorted(VARIANTS.keys() - deals.SPRINT_VARIANTS.keys()))
def test_a_variant_without_a_sprint_says_which_have_one(guest, variant):
    response = guest.post("sessions/", {"variant": variant, "sprint": True})
    assert error_of(response) == (400, "no_sprint")
    assert "tens, nines" in response.json()["detail"]
    assert guest.get(f"sprints/{variant}/leaderboard/").status_code == 404
    assert guest.client.get(f"/sprint/{variant}/").status_code == 404


def test_bad_wishes_are_refused(guest):
    for more in ({"daily": True}, {"deck": DECK}, {"sprint": "?"}):
        response = guest.post("sessions/", {"variant": "tens", "sprint": True} | more)
        assert error_of(response) == (400, "invalid")
    assert error_of(guest.get("sprints/tens/leaderboard/?period=month")) == (400, "invalid")
    assert guest.start(sprint=False)["kind"] == "practice"


def test_its_replay_has_every_deal_and_it_has_no_review(alice, clock):
    id_ = alice.start(sprint=True)["id"]
    decks = [stored(alice).occasion.deck_after(won) for won in range(2)]
    shown = len(clear(alice, clock, 56)["dealt"])
    alice.play("resign")
    own = alice.get("me/sprint/tens/").json()
    assert own["best"]["pace"][-1][1] == alice.session["cleared"]
    replay = Caller().get(f"results/{id_}/replay/").json()
    assert replay["dealt"] == [*decks[0], *decks[1][:shown]]
    assert alice.get(f"results/{id_}/review/").status_code == 404
    assert alice.client.get(f"/results/{id_}/review/").status_code == 404


def test_it_feeds_coaching_and_leaves_statistics_alone(alice, clock):
    before = alice.get("me/statistics/").json()
    for _ in range(5):
        alice.start(sprint=True)
        clear(alice, clock, 56)
        alice.play("undo", "resign")
    found = coaching(alice.player, VARIANTS["tens"], clock.now)
    assert (found.games_needed, found.penalties, found.wins) == (0, None, [])
    assert found.findings
    assert alice.get("me/statistics/").json() == before
    for path in ("/coaching/", "/statistics/", "/players/alice/", "/play/"):
        alice.page(path)
