import json
import re

import pytest

from accounts.services import players
from games.engine.seeds import deck_from_seed
from games.races import models
from games.races.models import Racer
from games.races.services import settling
from leaderboards.roles import MODERATORS
from tests import streams
from tests.callers import Caller, ban, error_of, staff
from tests.racing import Room


def everything_told_to(caller, room):
    api = [f"races/{room.id}/{part}" for part in ("", "events/", "ratings/")]
    api += ["me/export/", "players/alice/races/"]
    pages = [f"/races/{room.id}/", f"/races/{room.id}/result/", "/races/"]
    paths = [*(f"/api/v1/{route}" for route in api), *pages]
    return " ".join(streams.text_of(caller.client.get(path)) for path in paths)


def cards_in(text):
    return set(re.findall(r'(?<=[" ])[A2-9TJQK][CDHS](?=[" ])', text))


def test_nobody_is_told_a_card_that_they_have_not_been_dealt(alice, bob, guest, clock):
    room = Room.open(clock, alice, bob)
    seed = room.stored.seed
    assert cards_in(everything_told_to(alice, room)) == set()
    room.begin(alice, bob).finish(bob)

    told = everything_told_to(alice, room)
    assert cards_in(told) == set(deck_from_seed(seed)[:13])
    assert seed not in told
    assert bob.session["id"] not in told
    assert cards_in(everything_told_to(guest, room)) == set()
    assert error_of(alice.get(f"results/{bob.session['id']}/replay/")) == (404, "not_found")

    room.finish(alice)
    assert seed in everything_told_to(guest, room)
    assert guest.get(f"results/{bob.session['id']}/replay/").status_code == 200


def test_a_second_tab_has_the_same_seat_and_game(alice, bob, clock):
    room = Room.running(clock, alice, bob)
    alice.play(alice.solution()[0])
    other_tab = Caller("alice")
    room.do(other_tab, "join")
    assert room.do(other_tab, "start")["session"] == alice.session
    assert Racer.objects.count() == 2


def test_a_guess_at_an_undealt_card_is_refused(alice, bob, clock):
    Room.running(clock, alice, bob)
    assert error_of(alice.send(*alice.solution())) == (422, "illegal_move")


def test_a_stream_begins_with_the_race_without_the_callers_game(alice, bob, clock):
    room = Room.running(clock, alice, bob)
    response = alice.get(f"races/{room.id}/events/", headers={"Accept": "text/event-stream"})
    assert response["Content-Type"] == "text/event-stream"
    retry, data = streams.text_of(response).strip().split("\n")
    assert retry == "retry: 1000"
    race = room.seen_by(alice)
    del race["session"]
    assert json.loads(data.removeprefix("data: ")) == race


def test_staff_see_no_seed_and_no_move_until_the_race_is_over(alice, bob, clock):
    room, mona = Room.running(clock, alice, bob).finish(bob), staff("mona", MODERATORS)
    room.seen_by()
    game = f"/results/{bob.session['id']}/evidence/"
    pages = mona.page(game) + mona.page(f"/admin/races/race/{room.id}/change/")
    assert room.stored.seed not in pages
    assert bob.session["line"][0] not in pages
    room.finish(alice).settle()
    assert bob.session["line"][0] in mona.page(game)


@pytest.fixture
def nothing_settles(monkeypatch):
    """As on a busy server, until its job comes round."""
    monkeypatch.setattr(settling, "catch_up", lambda standings: standings)


@pytest.mark.parametrize("remove", [ban, players.erase])
def test_a_full_challenge_never_opens_again(
    alice, bob, cleo, clock, monkeypatch, nothing_settles, remove
):
    monkeypatch.setattr(models, "MOST_IN_A_CHALLENGE", 2)
    room = Room.open(clock, alice, live=False)
    for racer in (alice, bob):
        room.do(racer, "start")
    assert room.finish(alice, bob).seen_by()["seed"]
    remove(bob.player)
    assert error_of(room.ask(cleo, "start")) == (409, "too_late")


@pytest.mark.parametrize("has_cards", [True, False])
def test_the_seed_waits_for_a_banned_racer_who_could_come_back_and_play(
    alice, bob, clock, nothing_settles, has_cards
):
    room = Room.open(clock, alice, bob).begin(*[alice, bob][: 1 + has_cards])
    ban(bob.player)
    race = room.finish(alice).seen_by()
    assert (race["status"], race["seed"]) == ("finished", None)
    ban(bob.player, banned=False)
    bob = Caller("bob")
    room.do(bob, "start")
    assert room.finish(bob).seen_by()["seed"]


def test_a_second_seat_in_a_rated_race_shows_other_cards(alice, bob, guest, clock):
    room = Room.running(clock, alice, bob, guest, rated=True)
    assert len({tuple(each.session["board"]) for each in (alice, bob, guest)}) == 3
    room.finish(alice, bob, guest)
    assert f"/fairness/games/{alice.session['id']}/" in alice.page(f"/races/{room.id}/result/")
