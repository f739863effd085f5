"""Teams in a tournament, and what its big screen is told."""

from datetime import timedelta

from accounts.community.models import Destination, Post
from accounts.services import players
from leaderboards.tasks import announce_news
from tests.callers import Caller, error_of
from tests.organising import Cup, plan
from tests.pages import text_of


def teams_of(cup):
    teams = cup.organiser.get(f"tournaments/{cup.id}/").json()["teams"]
    return [(team["place"], team["name"], team["points"]) for team in teams]


def test_dealt_teams_are_scored_as_in_a_room_and_outlast_an_erasure(olga, alice, bob, clock):
    Destination.objects.create(name="Hall", topics=["tournament"], added_at=clock.now)
    cup = Cup(clock, olga, teams="Red, =Blue", rounds_counted=1)
    cup.among(alice, bob, Caller("cleo"), Caller("dev")).play(1, alice=20, bob=30, cleo=25, dev=90)
    assert teams_of(cup) == [(1, "Red", 89), (2, "=Blue", 67)]
    result = [(1, "=Blue", 100), (2, "Red", 89)]
    assert teams_of(cup.play(2, bob=20, alice=30)) == result

    assert "1 =Blue 2 100 2 Red 2 89" in text_of(alice.page(cup.url))
    assert [team["name"] for team in cup.scene(olga)["teams"]] == ["=Blue", "Red"]
    assert alice.page(f"{cup.url}results.csv").splitlines()[-1].endswith(",'=Blue,1,100")
    cup.end_rounds().decide("confirm")
    announce_news()
    assert "2nd: Red (89)" in Post.objects.get(key__startswith="results").text
    players.erase(bob.player)
    assert teams_of(cup) == result
    olga.judge(alice.session["id"], "disqualified")
    assert teams_of(cup)[0] == (1, "=Blue", 100)
    olga.judge(alice.session["id"], "approved")
    assert teams_of(cup) == result


def test_a_later_verdict_changes_a_teams_score(olga, alice, bob, clock):
    cup = Cup(clock, olga, teams="Red, Blue").among(alice, bob).play(1, alice=20, bob=30)
    cup.end_rounds().decide("confirm")
    olga.judge(alice.session["id"], "disqualified")
    assert teams_of(cup) == [(1, "Blue", 100), (2, "Red", 0)]


def test_entrants_pick_a_team_until_they_have_played(olga, alice, clock):
    cup = Cup(clock, olga, teams="Red, Blue", picks_teams=True)
    route = f"tournaments/{cup.id}/"
    assert alice.client.get(f"/rounds/{cup.round(1).id}/").url == cup.url
    assert "pick your team" in alice.page(cup.url)
    assert error_of(alice.post(f"{route}enter/", {"team": "Green"})) == (400, "no_such_team")
    alice.submit(f"{cup.url}enter/", team="Red")
    assert alice.post(f"{route}enter/", {"team": "blue"}).status_code == 204
    cup.start(alice, 1)
    assert alice.post(f"{route}enter/", {"team": "Red"}).status_code == 409
    assert alice.get(route).json()["me"]["team"] == 1
    assert "change teams" not in alice.page(cup.url)
    assert "2 to 12 teams" in olga.submit("/tournaments/new/", **plan(clock, teams="One")).text


def test_the_big_screen_opens_with_the_way_in_a_countdown_and_every_entrant(olga, clock):
    starts_at = plan(clock)["starts_at"] + timedelta(minutes=10)
    cup, names = Cup(clock, olga, starts_at=starts_at), [f"player{n}" for n in range(14)]
    for name in names:
        Caller(name).post(f"tournaments/{cup.id}/enter/")
    scene = cup.scene(olga)
    assert (scene["stage"], scene["tally"], scene["takesNewcomers"]) == (
        "lobby",
        ["Players", 14],
        True,
    )
    assert [row["name"] for row in scene["players"]] == names[::-1]
    assert scene["clock"] == {"label": "Starts in", "at": "2027-01-01T12:10:00Z", "isStart": True}
    assert "go to testserver/tournaments" in text_of(olga.page(f"{cup.url}screen/"))
    assert "<svg" in olga.page(f"{cup.url}qr.svg")
