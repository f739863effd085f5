"""What a hosted room leaves: its teams, its page and CSV, and what later events do to them."""

import json

import pytest

from accounts.community.models import Destination, Post
from accounts.models import Player
from accounts.services import players
from games.races.models import HostedRoom
from games.races.tasks import tend_races
from leaderboards.roles import MODERATORS
from leaderboards.tasks import announce_news
from tests.callers import Caller, ban, error_of, staff
from tests.hosting import Hall
from tests.pages import text_of

RESULT = [(1, "alice", 100), (2, "Gus", 75), (3, "bob", 50), (4, "007", 25)]
TEAMS = [(1, "=Red", 100), (2, "@Blue", 50)]


@pytest.fixture
def played(alice, bob, clock):
    """A room that has closed, with one of its guests. They were dealt into the teams in turn."""
    hall = Hall.open(clock, staff("hope", MODERATORS), teams=["=Red", "@Blue"])
    hall.do(alice, "join")
    [gus] = hall.guests("Gus")
    hall.do(bob, "join")
    [last] = hall.guests("007")
    hall.run(alice, gus, bob, last).do(hall.host, "close")
    return hall.settle(), gus


def test_the_page_and_the_csv_last_and_names_stay_text(played, guest, clock):
    hall, gus = played
    clock.advance(days=3)
    tend_races()
    assert (hall.table(), hall.teams()) == (RESULT, TEAMS)
    assert HostedRoom.objects.get().code is None
    page = text_of(guest.page(f"{hall.url}results/"))
    assert "1 =Red 2 100 2 @Blue 2 50" in page
    assert "2 Gus @Blue 75 75" in page
    assert "You, as Gus" in text_of(gus.page(f"{hall.url}results/"))
    assert guest.client.get(f"/races/{hall.id}/result/").url == f"{hall.url}results/"
    assert guest.client.get(f"/races/{hall.id}/").url == hall.url
    assert "Gus" in guest.page(f"/results/{gus.session['id']}/replay/")
    assert hall.csv()[3] == {
        "place": "4",
        "player": "'007",
        "points": "25",
        "wins": "1",
        "total_ms": "40000",
        "heat_1_points": "25",
        "heat_1_cleared": "52",
        "heat_1_score_ms": "40000",
        "team": "'@Blue",
        "team_place": "2",
        "team_points": "50",
    }


def test_a_guest_who_signs_up_keeps_their_result_and_can_download_it(played):
    hall, gus = played
    gus.sign_up("gustav")
    assert hall.seen_by(gus)["you"] == "Gus"
    assert hall.table() == RESULT
    assert f"{hall.url}results/" in gus.page("/races/")
    [place] = json.loads(gus.get("me/export/").getvalue())["hosted_rooms"]["joined"]
    assert (place["room"], place["nickname"], place["team"]) == (hall.id, "Gus", "@Blue")


def test_a_guest_host_keeps_the_room_and_a_player_one_seat_on_logging_in(alice, bob, clock):
    hall = Hall.open(clock)
    hall.do(bob, "join")
    twin, ann = hall.guests("Twin", "Ann")
    hall.run(twin, ann).heat(twin, bob)
    hall.host.log_in("alice")
    twin.log_in("bob")
    assert hall.seen_by(alice)["room"]["hosting"]
    assert hall.column("points", alice) == {"bob": 100, "Ann": 50}
    assert hall.seen_by(twin)["session"]["id"] == bob.session["id"]


def test_an_erased_players_row_stays_under_a_made_up_name(played, alice, clock):
    hall, _ = played
    players.erase(alice.player)
    players.erase(hall.host.player)
    clock.advance(days=91)
    players.prune_guests(clock.now)
    hall.host = Caller()
    assert [(place, points) for place, _, points in hall.table()] == [r[::2] for r in RESULT]
    assert {name for _, name, _ in hall.table()} & {"alice", "Gus", "bob", "007"} == {"bob"}
    assert hall.teams() == TEAMS


def test_guests_who_have_only_hosted_or_waited_are_not_pruned(daily, clock):
    Hall.open(clock).guests("Ann")
    Player.objects.update(date_joined=clock.now.replace(year=2020))
    players.prune_guests(clock.now)
    assert Player.objects.count() == 2


def test_erasing_the_host_closes_the_room(alice, guest, clock):
    hall = Hall.open(clock, alice)
    players.erase(alice.player)
    assert error_of(hall.ask(guest, "join")) == (409, "too_late")


def test_a_ban_and_a_verdict_count_and_can_be_reversed(played, alice, bob):
    hall, gus = played
    ban(alice.player)
    assert (hall.table(), hall.teams()) == (RESULT[1:], TEAMS)
    ban(alice.player, banned=False)
    assert (hall.table(), hall.teams()) == (RESULT, TEAMS)
    assert hall.ask(bob, "report", player="gus", reason="Too good").status_code == 204
    assert "Gus" in hall.host.look_at(gus.session["id"])
    hall.host.judge(gus.session["id"], "disqualified")
    assert hall.table() == [(1, "alice", 100), (2, "bob", 66), (3, "007", 33), (4, "Gus", 0)]
    assert hall.teams() == [(1, "=Red", 100), (2, "@Blue", 25)]
    hall.host.judge(gus.session["id"], "approved")
    assert (hall.table(), hall.teams()) == (RESULT, TEAMS)


def test_erasing_someone_who_was_banned_after_the_finish_moves_nobody(played, alice):
    hall, _ = played
    ban(alice.player)
    players.erase(Player.objects.get(username="alice"))
    assert (hall.table()[1:], hall.teams()) == (RESULT[1:], TEAMS)
    assert hall.table()[0][1] != "alice"


def test_removing_someone_after_the_finish_moves_nobody(played, alice):
    hall, gus = played
    for _ in range(2):
        hall.do(hall.host, "remove", player="alice")
    assert (hall.table(), hall.teams()) == (RESULT[1:], TEAMS)
    assert "alice" not in str(hall.csv())
    hall.do(hall.host, "admit", player="alice", name="Alicia")
    assert hall.table() == [(1, "Alicia", 100), *RESULT[1:]]

    hall.do(hall.host, "remove", player="Alicia")
    hall.do(hall.host, "remove", player="Gus")
    players.erase(alice.player)
    gus.log_in("bob")
    assert (hall.table(), hall.teams()) == (RESULT[2:], TEAMS)


def test_someone_who_was_removed_before_the_finish_never_counts_again(alice, clock):
    hall = Hall.open(clock)
    hall.do(alice, "join")
    hall.run(alice, *hall.guests("Ann")).do(hall.host, "remove", player="alice")
    hall.do(hall.host, "close")
    hall.do(hall.host, "remove", player="alice")
    assert error_of(hall.ask(hall.host, "admit", player="alice")) == (409, "too_late")
    ban(alice.player)
    assert hall.table() == [(1, "Ann", 100)]


def test_someone_who_is_banned_before_the_finish_does_not_count(alice, clock):
    hall = Hall.open(clock)
    hall.do(alice, "join")
    hall.run(alice, *hall.guests("Ann"))
    ban(alice.player)
    hall.do(hall.host, "close")
    assert hall.table() == [(1, "Ann", 100)]


def test_logging_in_to_a_rivals_account_after_the_finish_moves_nobody(played):
    hall, gus = played
    gus.log_in("bob")
    assert [(place, points) for place, _, points in hall.table()] == [r[::2] for r in RESULT]
    assert (hall.teams(), hall.seen_by(gus)["you"]) == (TEAMS, "bob")


def test_a_removed_guest_brings_no_points_to_an_account(bob, clock):
    hall = Hall.open(clock)
    hall.do(bob, "join")
    rude, ann = hall.guests("Rude", "Ann")
    hall.run(rude, ann).do(hall.host, "remove", player="Rude")
    rude.log_in("bob")
    assert hall.column("points", bob) == {"Ann": 100, "bob": 0}


def test_a_heat_does_not_wait_for_a_guest_who_logs_in_to_a_removed_account(bob, clock):
    hall = Hall.open(clock)
    hall.do(bob, "join")
    hall.do(hall.host, "remove", player="bob")
    twin, ann = hall.guests("Twin", "Ann")
    hall.heat(twin, ann).finish(ann)
    twin.log_in("bob")
    assert (hall.screen()["status"], hall.seen_by(twin)["removed"]) == ("finished", True)


def test_a_verdict_or_cancelling_reaches_an_earlier_heat(daily, clock):
    hall, mona = Hall.open(clock), staff("mona", MODERATORS)
    ann, ben = hall.guests("Ann", "Ben")
    first_game = hall.run(ann, ben).settle() and ann.session["id"]
    assert hall.run(ann, ben).table() == [(1, "Ann", 200), (2, "Ben", 100)]
    mona.judge(first_game, "disqualified")
    assert hall.table() == [(1, "Ben", 150), (2, "Ann", 100)]
    mona.do(hall.stored, "cancel")
    assert hall.table() == [(1, "Ann", 100), (2, "Ben", 50)]


def test_players_pick_teams_until_they_have_played(daily, clock):
    hall = Hall.open(clock)
    [early] = hall.guests("Early")
    assert error_of(hall.ask(hall.host, "settings", teams=["Alone"])) == (400, "invalid")
    hall.do(hall.host, "settings", teams=["Sales\nOps"], picks_teams=True)
    assert error_of(hall.ask(Caller(), "join", team="Legal")) == (400, "no_such_team")
    hall.guests("Ann", team=" OPS")
    hall.do(early, "team", team="ops")
    hall.do(hall.host, "settings", teams=["Legal", "Sales", "Ops"])
    assert hall.column("team") == {"Early": "Ops", "Ann": "Ops"}
    hall.heat(early)
    assert error_of(hall.ask(early, "team", team="Sales")) == (409, "too_late")
    assert error_of(hall.ask(hall.host, "settings", teams=[])) == (409, "too_late")


def test_chat_is_told_only_of_a_room_that_staff_hosted(played, clock):
    hall, _ = played
    Destination.objects.create(name="Hall", topics=["room"], added_at=hall.stored.opened_at)
    strangers = Hall.open(clock)
    strangers.run(*strangers.guests("Buy", "Pills")).do(strangers.host, "close")
    strangers.settle()
    announce_news()
    title, *lines = Post.objects.get().text.splitlines()
    assert title == "The winners of a hosted room of 4 players"
    assert lines[:4] == ["1st: alice", "2nd: Gus", "3rd: bob", "Teams, with their points"]
    assert "Blue (50)" in lines[5]
    assert "@Blue" not in lines[5]
