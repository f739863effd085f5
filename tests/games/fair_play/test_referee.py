"""One review, one queue and one rule on who may judge, whatever the occasion."""

import json

import pytest

from accounts.services import players
from games.fair_play.models import Decision
from games.fair_play.selectors import queue
from games.models import OCCASIONS, GameSession
from games.races.tasks import tend_races
from games.sprints.tasks import tend_sprints
from leaderboards.roles import MODERATORS, ORGANISERS
from leaderboards.tournaments.tasks import tend_tournaments
from tests.callers import Caller, ban, error_of, staff
from tests.hosting import Hall
from tests.organising import Cup
from tests.pages import text_of
from tests.racing import Room


@pytest.fixture
def mona(daily):
    return staff("mona", MODERATORS)


@pytest.fixture
def olga(daily):
    return staff("olga", ORGANISERS)


def started_final(clock, organiser, *entrants, finalists=3):
    cup = Cup(clock, organiser, rounds=1, rounds_counted=1, finalists=finalists).among(*entrants)
    cup.play(1, **{each.player.username: 30 + n for n, each in enumerate(entrants)})
    cup.end_rounds().decide("open-final")
    cup.decide("start-final")
    clock.advance(seconds=5)
    final = Room(clock, {"id": cup.stored.final_id})
    for racer in entrants[:finalists]:
        final.do(racer, "start")
    return cup, final


def begin(code, clock, olga, player, rival):
    if code == "daily":
        player.start()
    elif code == "race":
        Room.running(clock, player, rival)
    elif code == "heat":
        hall = Hall.open(clock)
        hall.do(player, "join")
        hall.heat(player)
    elif code == "round":
        Cup(clock, olga).start(player, 1)
    elif code == "sprint":
        player.start(sprint=True)
    else:
        assert code == "final"
        started_final(clock, olga, player, rival)


def end(player):
    """A sprint goes on after its first deal."""
    if player.reread()["score_ms"] is None:
        player.play("resign")
    return player.session["id"]


def screen():
    tend_races()
    tend_sprints()
    tend_tournaments()


def badges(caller):
    return {row["badge"] for row in caller.get("me/progress/").json()["badges"]}


CONTESTS = [code for code, occasion in OCCASIONS.items() if occasion.is_contest]


@pytest.mark.parametrize("code", CONTESTS)
def test_a_held_game_is_in_the_one_queue_until_it_is_decided(
    code, alice, bob, mona, olga, clock, settings
):
    settings.METRICS_TOKEN = "secret"
    begin(code, clock, olga, alice, bob)
    alice.play(*alice.solution())
    game = end(alice)
    screen()
    assert GameSession.objects.values_list("occasion_code", "verdict").get(pk=game) == (
        code,
        "held",
    )
    assert "1 waiting for review" in text_of(mona.page("/admin/"))
    metrics = mona.client.get("/metrics", headers={"Authorization": "Bearer secret"})
    assert "tens_review_queue 1.0" in metrics.text
    assert game in mona.page("/admin/fair_play/review/?queue=waiting")
    assert "under 250 ms a move" in mona.look_at(game)

    mona.judge(game, "disqualified", reason="A bot")
    assert not queue().exists()
    assert "has been disqualified" in alice.page("/play/")
    mona.judge(game, "approved", reason="Appeal upheld")
    history = text_of(mona.page(f"/results/{game}/evidence/"))
    assert history.index("Disqualified · A bot") < history.index("Approved · Appeal upheld")
    assert "A bot" not in alice.get("me/export/").getvalue().decode()


@pytest.mark.parametrize("code", CONTESTS)
def test_any_game_can_be_reported(code, alice, bob, mona, olga, clock):
    begin(code, clock, olga, alice, bob)
    Room(clock, {"id": None}).finish(alice, apart=30)
    game = end(alice)
    screen()
    assert "What looks wrong?" in bob.page(f"/results/{game}/report/")
    assert bob.submit(f"/results/{game}/report/", reason="Too neat").status_code == 302
    assert str(queue().get().pk) == game
    assert [row["reason"] for row in json.loads(bob.get("me/export/").getvalue())["reports"]] == [
        "Too neat"
    ]
    mona.judge(game, "disqualified")
    assert "disqualified already" in olga.submit(f"/results/{game}/report/", reason="Me too").text
    assert error_of(olga.post(f"results/{game}/report/", {"reason": "Me too"})) == (409, "refused")


def test_a_judge_is_told_when_another_has_decided_meanwhile(alice, mona, clock):
    alice.start()
    game = alice.play(*alice.solution())["id"]
    staff("milo", MODERATORS).judge(game, "disqualified")
    assert "since you opened it" in mona.judge(game, "approved", seen=0).text
    assert (Decision.objects.count(), alice.standings()) == (1, [])


def test_an_organiser_who_races_decides_only_against_their_own_interest(alice, olga, clock):
    cup, _ = started_final(clock, olga, alice, olga)
    rivals, own = (each.play(*each.solution())["id"] for each in (alice, olga))
    screen()
    assert "cannot disqualify your own rival" in olga.judge(rivals, "disqualified").text
    assert "cannot disqualify your own rival" in cup.decide("disqualify", cup.entrant("alice"))
    assert "in your own favour" in olga.judge(own, "approved").text
    assert olga.judge(rivals, "approved").status_code == 302
    assert olga.judge(own, "disqualified").status_code == 302
    cup.decide("confirm")
    assert [row[:2] for row in cup.standings()] == [(1, "alice"), (None, "olga")]


def test_an_organiser_neither_overrules_a_moderator_nor_learns_who_reported(
    alice, bob, mona, olga, clock
):
    Cup(clock, olga).among(alice).play(1, alice=30)
    game = alice.session["id"]
    bob.post(f"results/{game}/report/", {"reason": "Too neat"})
    mona.judge(game, "disqualified", reason="As bob says")
    page = olga.judge(game, "approved").text
    assert "only one may change that" in page
    assert "Too neat" in page
    assert "bob" not in page
    assert bob.client.get(f"/results/{game}/evidence/").status_code == 404


@pytest.fixture
def raced(olga, alice, bob, clock):
    callers = alice, bob, Caller("cleo"), Caller("dev")
    cup, final = started_final(clock, olga, *callers)
    final.finish(*callers[:3]).settle()

    def as_shown():
        places = {name: place for place, name, _ in cup.standings()}
        in_final = final.column("place")
        for caller in callers[:3]:
            name = caller.player.username
            assert (
                caller.get(f"players/{name}/races/").json()["recent"][0]["place"] == in_final[name]
            )
        holders = {
            badge: [each.player.username for each in callers if badge in badges(each)]
            for badge in ("race_won", "podium")
        }
        return places, in_final, holders

    return cup, as_shown


def test_disqualifying_the_winner_of_a_final_shows_everywhere_and_so_does_restoring(raced):
    cup, as_shown = raced
    before = as_shown()
    cup.decide("disqualify", cup.entrant("alice"))
    assert as_shown() == (
        {"bob": 1, "cleo": 2, "dev": 3, "alice": None},
        {"bob": 1, "cleo": 2, "alice": 3},
        {"race_won": ["bob"], "podium": []},
    )
    cup.decide("restore", cup.entrant("alice"))
    assert as_shown() == before


def test_a_verdict_after_confirming_moves_the_podium_and_its_badge(raced, alice, bob, mona):
    cup, as_shown = raced
    cup.decide("confirm")
    before = as_shown()
    mona.judge(alice.session["id"], "disqualified")
    places, _, holders = as_shown()
    assert places == {"bob": 1, "cleo": 2, "dev": 3, "alice": None}
    assert holders == {"race_won": ["bob"], "podium": ["bob", "cleo", "dev"]}
    assert "You came 1st in Cup" in text_of(bob.page("/play/"))
    on_screen = [(row["place"], row["name"]) for row in cup.scene(bob)["players"]]
    assert on_screen == [(1, "bob"), (2, "cleo"), (3, "dev")]
    mona.judge(alice.session["id"], "approved")
    assert as_shown() == before


def test_restoring_an_entrant_leaves_a_game_that_was_disqualified_by_itself(alice, olga, clock):
    cup = Cup(clock, olga).among(alice)
    first, second = (cup.play(n, alice=30).callers["alice"].session["id"] for n in (1, 2))
    olga.judge(first, "disqualified")
    cup.decide("disqualify", cup.entrant("alice"))
    assert "Restore them first" in olga.judge(second, "approved").text
    cup.decide("restore", cup.entrant("alice"))
    assert cup.standings() == [(1, "alice", 100)]
    assert GameSession.objects.get(pk=first).verdict == "disqualified"


def test_a_reversal_gives_back_a_confirmed_place_whoever_left_meanwhile(
    alice, bob, mona, olga, clock
):
    cleo = Caller("cleo")
    cup = Cup(clock, olga).among(alice, bob, cleo).play(1, alice=30, bob=40, cleo=50)
    cup.end_rounds().decide("confirm")
    mona.judge(alice.session["id"], "disqualified")
    assert cup.standings() == [(1, "bob", 66), (2, "cleo", 33), (None, "alice", 0)]
    players.erase(bob.player)
    assert cup.standings()[0] == (2, "cleo", 33)
    mona.judge(alice.session["id"], "approved")
    assert cup.standings() == [(1, "alice", 100), (3, "cleo", 33)]


def test_a_ban_over_the_confirming_is_undone_by_an_unban(alice, bob, olga, clock):
    cup = Cup(clock, olga).among(alice, bob, Caller("cleo")).play(1, alice=30, bob=40, cleo=50)
    ban(alice.player)
    cup.end_rounds().decide("confirm")
    ban(alice.player, banned=False)
    assert (1, "alice", 100) in cup.standings()
    assert "podium" in badges(Caller("alice"))


def test_a_held_result_counts_for_no_record_until_it_is_approved(alice, mona):
    def figures():
        record = alice.get("me/statistics/?variant=tens&mode=daily").json()["results"][0]
        run = alice.get("me/progress/").json()["streaks"][0]
        return (
            record["current_streak"],
            run["streak"],
            record["best_ms"] is None,
            run["best_ms"] is None,
        )

    alice.start()
    game = alice.play(*alice.solution())["id"]
    assert figures() == (0, 0, True, True)
    assert "data-share" not in alice.page(f"/results/{game}/").split("<main")[1].split("Review")[0]
    mona.look_at(game)
    assert f'href="/results/{game}/evidence/"' in mona.page(f"/results/{game}/replay/")
    mona.judge(game, "approved")
    assert figures() == (1, 1, False, False)
