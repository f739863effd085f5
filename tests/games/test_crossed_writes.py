"""Something else lands between a move's read and its write."""

import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.identity import GUEST_COOKIE
from accounts.models import Player
from accounts.services import players
from games.models import Action, GameSession
from games.services import session_rows, settling, starting
from leaderboards.models import Entry
from tests.callers import Caller, at_once, error_of


@pytest.fixture
def before_the_write(monkeypatch):
    def arrange(interruption):
        write = session_rows.write

        def interrupted(*arguments, **options):
            monkeypatch.setattr(session_rows, "write", write)
            interruption()
            return write(*arguments, **options)

        monkeypatch.setattr(session_rows, "write", interrupted)

    return arrange


@pytest.mark.parametrize("move", ["pair 7H 3S", "resign"])
def test_a_game_that_is_settled_meanwhile_stays_ended(alice, before_the_write, move):
    alice.start()
    before_the_write(lambda: settling.settle_due(timezone.now() + timedelta(days=1)))
    assert error_of(alice.send(move)) == (422, "illegal_move")
    assert GameSession.objects.get().timed_out
    assert not Action.objects.exists()
    assert Entry.objects.count() == 1


def test_a_guest_who_is_merged_meanwhile_writes_nothing(guest, alice, before_the_write):
    guest.start()
    key = Player.objects.get(username=None).guest_key
    before_the_write(lambda: players.merge_guest(key, alice.player))
    assert error_of(guest.send("pair 7H 3S")) == (404, "not_found")
    assert alice.start()["version"] == 0
    assert not Action.objects.exists()


def test_of_two_moves_at_one_version_the_second_is_stale(alice, before_the_write):
    other_tab = Caller("alice")
    alice.start()
    other_tab.start()
    before_the_write(lambda: other_tab.play("hint"))
    assert error_of(alice.send("pair 7H 3S")) == (409, "stale_version")
    assert list(Action.objects.values_list("move", flat=True)) == ["hint"]


def test_a_move_that_lands_as_the_deadline_is_noticed_is_kept(alice, clock, before_the_write):
    alice.start()

    def move_in_time():
        clock.set("2027-01-02T00:14:59")
        alice.play("pair 7H 3S")

    clock.set("2027-01-02T00:15")
    before_the_write(move_in_time)
    ended = alice.reread()
    assert ended["timed_out"]
    assert ended["cleared"] == 2


@pytest.mark.django_db(transaction=True)
def test_a_merge_waits_for_a_game_that_is_being_begun(guest, alice, monkeypatch):
    guest.start("nines")
    key, start_daily = Player.objects.get(username=None).guest_key, starting.start_daily
    begun, merged = threading.Event(), threading.Event()

    def start_slowly(*arguments):
        begun.set()
        # Long enough for a merge that did not wait to be over.
        merged.wait(1)
        return start_daily(*arguments)

    def merge():
        begun.wait(60)
        players.merge_guest(key, alice.player)
        merged.set()

    monkeypatch.setattr(starting, "start_daily", start_slowly)
    at_once(guest.start, merge)
    assert alice.player.sessions.count() == 2


def test_a_game_begun_just_after_the_merge_joins_the_account_too(guest, alice):
    other_tab = Caller()
    other_tab.client.cookies = guest.client.cookies.__class__(guest.client.cookies)
    guest.log_in("alice")
    guest.session = other_tab.start()
    guest.client.cookies[GUEST_COOKIE] = other_tab.client.cookies[GUEST_COOKIE].value

    assert guest.play("pair 7H 3S")["cleared"] == 2
    assert GameSession.objects.get().player == alice.player
    assert guest.client.cookies[GUEST_COOKIE].value == ""


@pytest.mark.parametrize("finished_first", [True, False])
def test_a_guests_attempt_that_is_set_aside_keeps_its_link(alice, guest, clock, finished_first):
    own = alice.start()
    played = guest.win(clock) if finished_first else guest.start()
    assert "as a guest" in guest.page(guest.log_in("alice").url)
    if not finished_first:
        guest.play("resign")

    assert guest.start()["id"] == own["id"]
    assert Caller().get(f"results/{played['id']}/").json()["listed"] is False
    assert guest.board()["count"] == 0
