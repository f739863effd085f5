"""Who has a seat in a final, what it waits for, and who may see it."""

import re
from uuid import uuid4

import pytest

from accounts.community.services import members
from accounts.services import players
from games.models import GameSession, Verdict
from leaderboards.roles import MODERATORS
from leaderboards.tournaments.tasks import tend_tournaments
from tests.callers import Caller, ban, staff
from tests.organising import Cup, tens
from tests.pages import text_of
from tests.racing import Room
from tests.routes import PARAMETER, routes


@pytest.fixture
def league(olga, alice, bob, cleo):
    league = olga.post("leagues/", {"name": "Ours"}).json()
    for member in (alice, bob, cleo):
        member.post("leagues/join/", league)
    return league["id"]


@pytest.fixture
def cup(olga, alice, bob, cleo, league, clock):
    cup = Cup(clock, olga, rounds=1, rounds_counted=1, finalists=2, league=league)
    return cup.among(alice, bob, cleo).play(1, alice=30, bob=40, cleo=50)


def open_final(cup):
    cup.end_rounds().decide("open-final")
    return Room(cup.clock, {"id": cup.stored.final_id})


def seated(cup):
    return sorted(cup.stored.final.racers.values_list("player__username", flat=True))


@pytest.mark.parametrize("how", ["entrant", "game", "ban"])
def test_the_seats_follow_the_standings_until_the_start(cup, olga, alice, bob, cleo, how):
    final = open_final(cup)

    def put(*, out):
        if how == "entrant":
            cup.decide("disqualify" if out else "restore", cup.entrant("alice"))
        elif how == "game":
            olga.judge(alice.session["id"], "disqualified" if out else "approved")
        else:
            ban(alice.player, banned=out)

    put(out=True)
    assert list(final.column("state", bob)) == ["bob", "cleo"]
    assert final.seen_by(bob)["status"] == "waiting"
    assert f"/races/{final.id}/" in cleo.page("/")
    put(out=False)
    assert seated(cup) == ["alice", "bob"]
    assert "in the final" not in cleo.page("/")


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("gone_from", ["league", "site", "everywhere"])
def test_the_seat_of_someone_who_has_gone_is_the_next_players(
    cup, olga, alice, league, gone_from, is_open
):
    if is_open:
        open_final(cup)
    if gone_from == "league":
        olga.delete(f"leagues/{league}/members/alice/")
    elif gone_from == "site":
        tens("site", "--access", "members")
        members.remove(olga.player, alice.player, "Left")
    else:
        players.erase(alice.player)
    tend_tournaments() if is_open else open_final(cup)
    assert seated(cup) == ["bob", "cleo"]


def test_starting_looks_at_the_seats_once_more(cup, olga, league):
    open_final(cup)
    olga.delete(f"leagues/{league}/members/alice/")
    cup.decide("start-final")
    assert seated(cup) == ["bob", "cleo"]


def test_a_room_with_one_finalist_left_closes_and_leads_to_the_next(cup, bob):
    first = open_final(cup)
    for name in ("alice", "cleo"):
        cup.decide("disqualify", cup.entrant(name))
    race = first.seen_by(bob)
    assert (race["status"], race["cancelled"]) == ("finished", False)
    cup.decide("restore", cup.entrant("cleo"))
    cup.decide("open-final")
    assert first.seen_by(bob)["next"] == str(cup.stored.final_id) != str(first.id)


def test_a_banned_entrants_game_ends_and_organise_names_whoever_still_plays(
    olga, alice, bob, cleo, clock
):
    cup = Cup(clock, olga, rounds=1, rounds_counted=1, finalists=2).among(alice, bob)
    cup.play(1, alice=30, bob=40).start(cleo, 1)
    page = cup.decide("close", cup.round(1).id)
    assert "for ten minutes at most: cleo" in text_of(page)
    ban(cleo.player)
    cup.decide("open-final")
    assert seated(cup) == ["alice", "bob"]


def raced(cup, *finalists):
    final = open_final(cup)
    cup.decide("start-final")
    cup.clock.advance(seconds=5)
    for racer in finalists:
        final.do(racer, "start")
    return final


def test_a_leagues_final_is_as_private_as_its_tournament(cup, olga, alice, bob, cleo):
    final = raced(cup, alice, bob).finish(alice, bob).settle()
    about_a_race = {route for route in routes() if route.count("races/<uuid:id>/")}
    paths = ["/" + PARAMETER.sub(str(final.id), r) for r in about_a_race]
    paths += [f"/results/{alice.session['id']}/replay/"]
    assert len(paths) > 12
    for outsider in (Caller(), Caller("outsider")):
        for path in paths:
            body = {"player": "alice", "reason": "Hm", "rated": True}
            for reply in (outsider.client.get(path), outsider.submit(path, **body)):
                assert reply.status_code >= 300, path
                assert not re.search(f"alice|Cup|{final.stored.seed}", reply.text), path
        assert outsider.get("players/alice/races/").json()["recent"] == []
        assert "Tournament final" not in outsider.page("/players/alice/")
    assert "/accounts/login/" in Caller().client.get(f"/races/{final.id}/").url
    for insider in (alice, cleo, olga, staff("mona", MODERATORS)):
        assert final.column("place", insider) == {"alice": 1, "bob": 2}
        assert "Tournament final" in insider.page("/players/alice/")
        assert "alice" in insider.page(f"/races/{final.id}/result/")


@pytest.mark.parametrize("is_raced", [False, True])
def test_to_an_outsider_nothing_of_a_league_is_there(cup, league, alice, bob, is_raced):
    final = raced(cup, alice, bob).finish(alice, bob).settle() if is_raced else open_final(cup)
    games = GameSession.objects.filter(player=alice.player)
    games.update(verdict=Verdict.DISQUALIFIED)
    ids = {"races": [final.id], "tournaments": [cup.id], "rounds": [cup.round(1).id]}
    ids["leagues"] = [league]
    ids["results"] = ids["sessions"] = ids["games"] = [game.pk for game in games]
    values = {"variant": "tens", "period": "week", "day": cup.clock.now.date(), "name": "alice"}
    body = {"player": "alice", "reason": "Hm", "rated": True, "version": 0, "moves": ["hint"]}
    outsider = Caller("outsider")

    def statuses(route, id_):
        path = "/" + PARAMETER.sub(lambda m: str(values.get(m[1] or m[2], id_)), route)
        if route.startswith("api/"):
            sent = outsider.post(path.removeprefix("/api/v1/"), body)
        else:
            sent = outsider.submit(path, **body)
        return {outsider.client.get(path).status_code, sent.status_code}

    tried = {
        (route, id_): statuses(route, id_)
        for route in set(routes())
        if (kind := re.search(r"(\w+)/<uuid:id>/", route))
        for id_ in ids.get(kind[1], [])
    }
    assert len(tried) > 45
    # A route may refuse a method, or a body, before it looks anything up.
    telling = [key for key, found in tried.items() if not found <= {404, 405}]
    assert [key for key in telling if tried[key] != statuses(key[0], uuid4())] == []
    assert [route for route, _ in telling if "races/" in route] == []


def test_a_final_stays_private_when_its_league_has_ended(cup, alice, bob, cleo):
    final = raced(cup, alice, bob).finish(alice, bob).settle()
    cup.stored.league.delete()
    assert final.column("place", alice) == {"alice": 1, "bob": 2}
    assert cleo.get(f"races/{final.id}/").status_code == 404


def test_finalists_who_both_give_up_keep_the_order_of_their_points(cup, alice, bob, clock):
    final = raced(cup, alice, bob)
    for racer in (bob, alice):
        clock.advance(seconds=1)
        racer.play("resign")
    final.settle()
    assert "1st in the final" not in text_of(cup.decide("confirm"))
    assert [row[:2] for row in cup.standings()] == [(1, "alice"), (2, "bob"), (3, "cleo")]


def test_a_place_in_the_final_stays_when_its_winner_is_erased(cup, alice, bob):
    raced(cup, alice, bob).finish(alice, bob).settle()
    cup.decide("confirm")
    players.erase(alice.player)
    assert "2 bob 2nd in the final" in text_of(bob.page(cup.url))
