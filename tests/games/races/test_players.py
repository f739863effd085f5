"""Merging, export, erasure, bans, reports and staff."""

import json

from django.utils import timezone

from accounts.models import AuditRecord, Player
from accounts.services import players
from games.fair_play.models import Report
from games.races.models import Racer
from leaderboards.roles import MODERATORS
from tests.callers import Caller, ban, error_of, staff
from tests.pages import text_of
from tests.racing import Room


def test_a_guest_who_signs_up_in_mid_race_plays_on_under_their_name(alice, guest, clock):
    room = Room.running(clock, alice, guest, rated=True)
    guest.sign_up("newcomer")
    room.finish(guest, alice)
    assert room.column("place") == {"alice": 2, "newcomer": 1}
    assert alice.get(f"races/{room.id}/ratings/").json()["results"] == []


def test_a_guest_who_logs_in_to_an_account_in_the_same_lobby_has_one_seat(alice, guest, clock):
    room = Room.open(clock, alice, guest)
    guest.log_in("alice")
    assert list(room.column("state")) == ["alice"]


def test_of_two_games_in_one_race_the_accounts_counts(alice, bob, guest, clock):
    room = Room.running(clock, alice, bob, guest).finish(guest)
    guest.log_in("alice")
    assert "the account’s game is the one that counts" in text_of(guest.page("/play/"))
    assert room.finish(bob, alice).column("place") == {"alice": 2, "bob": 1}


def test_one_browser_that_plays_a_challenge_twice_is_marked(alice, bob, clock):
    room = Room.open(clock, alice, live=False)
    room.do(alice, "start")
    bob.client.cookies["tens_browser"] = alice.client.cookies["tens_browser"].value
    clock.advance(seconds=1)
    room.do(bob, "start")
    room.finish(alice, bob).settle()
    assert dict(Racer.objects.values_list("player__username", "session__review__signs")) == {
        "alice": None,
        "bob": ["same_browser"],
    }


def test_an_export_has_the_players_races(alice, bob, clock):
    room = Room.running(clock, alice, bob, rated=True).finish(alice, bob).settle()
    room.ask(alice, "report", player="bob", reason="Too calm")
    export = json.loads(alice.get("me/export/").getvalue())
    assert [(race["race"], race["place"]) for race in export["races"]] == [(room.id, 1)]
    assert export["races"][0]["game"] == export["games"][0]["id"]
    assert export["reports"][0]["reason"] == "Too calm"
    assert export["rating"]["changes"][0]["after"] == export["rating"]["now"]["points"]


def test_erasure_removes_the_racer_and_leaves_the_others_places(alice, bob, clock):
    over = Room.running(clock, alice, bob, rated=True).finish(alice, bob).settle()
    running = Room.running(clock, alice, bob)
    players.erase(alice.player)
    assert over.column("place") == {"bob": 2}
    assert "alice" not in bob.page(f"/races/{over.id}/result/")
    assert running.finish(bob).seen_by()["status"] == "finished"


def test_a_guest_who_has_only_waited_in_a_room_is_not_pruned_as_idle(guest, clock):
    Room.open(clock, guest)
    clock.advance(days=89)
    Room.open(clock, guest)
    clock.advance(days=2)
    players.prune_guests(timezone.now())
    assert Player.objects.count() == 1


def test_a_banned_racer_leaves_the_race_and_holds_nobody_up(alice, bob, clock):
    room = Room.running(clock, alice, bob, rated=True)
    ban(bob.player)
    assert room.finish(alice).column("place") == {"alice": 1}
    assert room.stored.settled_at
    assert alice.get("ladder/").json()["provisional"] == []


def test_a_report_reaches_the_moderators_queue_once(alice, bob, clock):
    room, mona = Room.running(clock, alice, bob), staff("mona", MODERATORS)
    assert error_of(room.ask(alice, "report", player="bob", reason="Hm")) == (409, "refused")
    room.finish(bob, alice).settle()
    assert error_of(room.ask(alice, "report", player="alice", reason="Hm")) == (409, "refused")
    assert error_of(room.ask(Caller(), "report", player="bob", reason="Hm"))[0] == 403
    for _ in range(2):
        assert room.ask(alice, "report", player="Bob", reason="<b>Quick").status_code == 204
    assert Report.objects.count() == 1
    assert "1 waiting for review" in text_of(mona.page("/admin/"))
    assert "&lt;b&gt;Quick" in mona.page("/admin/fair_play/review/?queue=waiting")


def test_staff_cancel_a_running_race(alice, bob, clock):
    room, mona = Room.running(clock, alice, bob).finish(alice), staff("mona", MODERATORS)
    assert room.id in mona.page(f"/admin/races/race/?q={room.id[:8]}&state=open")
    for _ in range(2):
        assert mona.do(room.stored, "cancel").status_code == 302
    race = room.seen_by()
    assert (race["status"], race["cancelled"]) == ("finished", True)
    assert room.column("place") == {"alice": None, "bob": None}
    assert error_of(bob.send(bob.solution()[0])) == (422, "illegal_move")
    assert "cancelled a race that you were in" in text_of(bob.page("/play/"))
    assert AuditRecord.objects.get().action == "cancelled_race"


def test_a_moderator_cannot_undo_their_own_loss(alice, clock):
    mona = staff("mona", MODERATORS)
    room = Room.running(clock, alice, mona).finish(alice, mona).settle()
    assert "a race that you are in" in mona.do(room.stored, "cancel").text
    winner = Racer.objects.get(place=1)
    assert "your own rival" in mona.judge(winner, "disqualified").text
    assert room.column("place") == {"alice": 1, "mona": 2}


def test_a_removed_guest_who_logs_in_does_not_turn_the_account_out(alice, bob, guest, clock):
    room = Room.open(clock, alice, bob, guest)
    room.do(alice, "remove", player=room.seen_by(guest)["you"])
    guest.log_in("bob")
    assert not room.seen_by(bob)["removed"]


def test_a_seat_is_the_same_under_a_new_name(alice, guest, clock):
    room = Room.running(clock, alice, guest)
    seat = room.column("seat")[room.seen_by(guest)["you"]]
    guest.sign_up("newcomer")
    assert room.column("seat")["newcomer"] == seat
