import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import connection

from accounts.models import Player
from accounts.services import players
from frontend import form_receipts
from tests.callers import NEW_PASSWORD, Caller, at_once
from tests.html_forms import form_at

SIGN_UP = "/accounts/signup/"


def twin_of(caller):
    """The same browser, on a second connection."""
    twin = Caller()
    twin.client.cookies = deepcopy(caller.client.cookies)
    return twin


@pytest.fixture
def sign_up_fields(guest):
    return form_at(guest, SIGN_UP).filled(username="newcomer", **NEW_PASSWORD)


@pytest.mark.django_db(transaction=True)
def test_two_sign_ups_at_once_both_log_the_winner_in(guest, clock, sign_up_fields):
    guest.win(clock)
    clicks = [guest, twin_of(guest)]
    at_once(*[lambda c=c: c.client.post(SIGN_UP, sign_up_fields, follow=True) for c in clicks])
    for click in clicks:
        assert click.board()["me"]["player"] == "newcomer"
    assert Player.objects.count() == 1


def test_another_browser_cannot_use_a_receipt(guest, sign_up_fields):
    guest.client.post(SIGN_UP, sign_up_fields)
    reply = Caller().client.post(SIGN_UP, sign_up_fields)
    assert reply.status_code == 403
    assert "sessionid" not in reply.cookies


def test_the_same_form_after_another_is_meant_anew(alice):
    form = form_at(alice, "/accounts/")
    for name in ("first", "second", "first"):
        alice.client.post(form.action, form.filled(username=name))
    assert Player.objects.get().username == "first"


def test_a_form_that_was_refused_is_judged_afresh(alice, bob):
    fields = form_at(alice, "/accounts/").filled(username="bob")
    assert alice.client.post("/accounts/", fields).status_code == 200
    players.rename(bob.player, "robert")
    assert alice.client.post("/accounts/", fields).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_a_repeat_does_not_wait_in_a_thread_for_a_slow_first_post(alice, clock, monkeypatch):
    fields, twin = form_at(alice, "/accounts/").filled(username="alicia"), twin_of(alice)
    begun, may_end, calls = threading.Event(), threading.Event(), []

    def slow_rename(*arguments):
        calls.append(arguments)
        begun.set()
        may_end.wait(60)

    def first_post():
        alice.client.post("/accounts/", fields)
        connection.close()

    monkeypatch.setattr(players, "rename", slow_rename)
    monkeypatch.setattr(form_receipts, "WAIT_SECONDS", 0.05)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(first_post)
        begun.wait(60)
        soon = twin.client.post("/accounts/", fields)
        clock.advance(seconds=form_receipts.PATIENCE_SECONDS)
        later = twin.client.post("/accounts/", fields)
        may_end.set()
    assert (soon.status_code, soon.url) == (307, "/accounts/")
    assert "Still working on it" in later.text
    assert twin.client.post("/accounts/", fields).status_code == 302
    assert len(calls) == 1
