"""Each kind of contest, played at Open Tens, where one look would give a whole game away."""

import re

from games.engine.cards import PACK
from games.models import GameSession
from leaderboards.roles import MODERATORS
from tests.boards import OPEN
from tests.callers import staff
from tests.organising import Cup
from tests.racing import Room
from tests.routes import PARAMETER, routes

A_CARD_OR_MOVE = re.compile(rf"\b(?:{'|'.join(PACK)})\b")


def assert_hidden(game_id, *viewers):
    """By every address that takes a game's id."""
    game = GameSession.objects.get(pk=game_id)
    paths = [each for each in routes() if re.search("(results|sessions|games)/<uuid:id>/", each)]
    assert len(paths) > 15
    for viewer in viewers:
        for path in paths:
            reply = viewer.client.get("/" + PARAMETER.sub(str(game.id), path))
            assert reply.status_code < 500
            text = "" if path.endswith("png") else reply.text
            assert game.seed not in text, path
            assert not A_CARD_OR_MOVE.search(text), path


def assert_no_cards(reply):
    assert reply.status_code == 200
    assert not A_CARD_OR_MOVE.search(reply.text)


def turn_back(caller):
    caller.send(*caller.solution()[:3], "undo 3")


def test_a_race_counts_a_turn_back_once_and_opens_when_settled(alice, bob, cleo, clock):
    room = Room.running(clock, alice, bob, variant=OPEN.id)
    turn_back(alice)
    room.finish(alice, apart=30)
    assert_hidden(alice.session["id"], bob, cleo)
    assert_no_cards(cleo.get(f"races/{room.id}/"))
    assert room.seen_by(alice)["seed"] is None

    bob.send(*bob.solution()[:-1])
    clock.advance(seconds=4)
    bob.play(bob.solution()[-1])
    room.settle()
    assert room.column("score_ms") == {"alice": 35_000, "bob": 34_000}
    assert room.column("place") == {"alice": 2, "bob": 1}
    assert bob.get(f"results/{alice.session['id']}/replay/").status_code == 200
    assert "Time for each move" in alice.page(f"/results/{alice.session['id']}/review/")


def test_a_challenge_shows_nothing_to_the_friend_who_has_yet_to_play(alice, bob, clock):
    room = Room.open(clock, alice, live=False, variant=OPEN.id)
    room.do(alice, "start")
    room.finish(alice, apart=40)
    clock.advance(days=1)
    assert_hidden(alice.session["id"], bob)
    assert_no_cards(bob.get(f"races/{room.id}/"))
    room.do(bob, "start")
    assert bob.session["dealt"] != alice.session["dealt"]
    room.finish(bob, apart=30)
    assert room.column("rank") == {"alice": 2, "bob": 1}


def test_a_tournament_has_a_round_and_a_final(olga, alice, bob, cleo, clock):
    cup = Cup(clock, olga, variants=[OPEN.id], rounds=1, rounds_counted=1, finalists=2)
    cup.among(alice, bob, cleo).play(1, alice=30, bob=40)
    assert_hidden(alice.session["id"], cleo, olga, staff("mona", MODERATORS))
    assert not A_CARD_OR_MOVE.search(str(cup.scene(olga)))
    cup.play(1, cleo=50)
    assert len({tuple(each.session["dealt"]) for each in (alice, bob, cleo)}) == 3

    cup.end_rounds().decide("open-final")
    final = Room(clock, {"id": cup.stored.final_id})
    cup.decide("start-final")
    clock.advance(seconds=5)
    for finalist in (alice, bob):
        final.do(finalist, "start")
    assert alice.session["variant"] == OPEN.id
    assert alice.session["piles"] != bob.session["piles"]
    assert not A_CARD_OR_MOVE.search(str(cup.scene(olga)))
    final.finish(bob, alice, apart=30).settle()
    cup.end_rounds()
    assert [name for _, name, _ in cup.standings()] == ["bob", "alice", "cleo"]
