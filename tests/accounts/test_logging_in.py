import re
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.mfa.totp.internal import auth as totp

from tests.callers import NEW_PASSWORD, PASSWORD, Caller
from tests.html_forms import Page, form_at

LOCKED = "Too many failed login attempts"


def menu_link(caller, path, door):
    return next(link for link in Page(path, caller.page(path)).links if link.startswith(door))


def guess_five_times(caller, name):
    for _ in range(5):
        caller.log_in(name, "guess")


def test_a_reset_lifts_the_lock_on_failed_logins(alice, guest, mailoutbox):
    alice.player.emailaddress_set.create(email="alice@example.com", verified=True)
    guess_five_times(guest, "alice")
    assert LOCKED in guest.log_in("alice").text
    guest.submit("/accounts/password/reset/", email="alice@example.com")
    form = guest.client.get(re.search(r"/accounts/\S+", mailoutbox[0].body)[0]).url
    guest.submit(form, password1="a new secret", password2="a new secret")
    assert guest.log_in("alice", "a new secret").status_code == 302


def test_failed_logins_under_a_counters_name_do_not_lock_a_second_factor(alice, guest):
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(alice.player, secret)
    guess_five_times(Caller(), f"mfa-auth-user-{alice.player.pk}")
    guest.log_in("alice")
    code = totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
    assert guest.submit("/accounts/2fa/authenticate/", code=code).status_code == 302


def test_claiming_an_address_does_not_share_its_owners_count_of_failures(alice, bob):
    for caller in (alice, bob):
        caller.player.emailaddress_set.create(email="alice@example.com", primary=True)
    for _ in range(5):
        bob.submit("/accounts/reauthenticate/", password="guess")
    assert alice.submit("/accounts/reauthenticate/", password=PASSWORD).status_code == 302


@pytest.mark.parametrize("path", ["/leaderboard/", "/archive/?month=2026-12", "/players/Zo%C3%AB/"])
def test_logging_in_from_the_menu_comes_back_to_the_page(guest, path):
    Caller("Zoë")
    form = form_at(guest, menu_link(guest, path, "/accounts/login/"))
    assert guest.client.post(form.action, form.filled(login="Zoë", password=PASSWORD)).url == path


def test_an_invitation_survives_the_menus_log_in_and_then_its_sign_up(alice, guest):
    secret = alice.post("leagues/", {"name": "Ours"}).json()["invitation"]
    invitation = f"/leagues/join/{secret}/"
    log_in = menu_link(guest, invitation, "/accounts/login/")
    form = form_at(guest, menu_link(guest, log_in, "/accounts/signup/"))
    fields = form.filled(username="newcomer", **NEW_PASSWORD)
    assert guest.client.post(form.action, fields).url == invitation


@pytest.mark.parametrize("path", ["/offline/", "/accounts/password/reset/done/"])
def test_the_menu_does_not_come_back_to_a_page_that_is_only_a_step(guest, path):
    assert menu_link(guest, path, "/accounts/login/") == "/accounts/login/"


def test_logging_out_everywhere_from_a_lapsed_login_leads_to_a_page(guest):
    door = urlsplit(guest.submit("/accounts/logout/everywhere/").url)
    assert parse_qs(door.query) == {"next": ["/accounts/"]}


def test_a_verified_address_logs_in_and_a_claimed_one_does_not(alice, bob):
    long = "alice.liddell@a-rather-long-domain.example"
    alice.player.emailaddress_set.create(email=long, verified=True)
    bob.player.emailaddress_set.create(email="bob@example.com")
    phone = Caller()
    assert 'maxlength="254"' in phone.page("/accounts/login/")
    assert phone.log_in("bob@example.com").status_code == 200
    phone.log_in(f" {long.upper()} ")
    assert phone.get("me/export/").json()["player"]["name"] == "alice"


def test_a_lock_on_an_address_does_not_show_whose_it_is(alice, guest):
    alice.player.emailaddress_set.create(email="a@example.com", verified=True)
    guess_five_times(guest, "a@example.com")
    assert LOCKED in guest.log_in("A@example.com").text
    assert guest.log_in("alice").status_code == 302


def test_another_accounts_verification_link_logs_nobody_out(alice, guest, mailoutbox):
    guest.sign_up("newcomer", email="new@example.com")
    link = re.search(r"/accounts/confirm\S+", mailoutbox[0].body)[0]
    for step in (alice.page, alice.submit):
        step(link)
        assert alice.get("me/export/").json()["player"]["name"] == "alice"


def test_opening_the_authenticator_page_again_keeps_the_secret_that_was_scanned(alice):
    page = "/accounts/2fa/totp/activate/"
    alice.submit("/accounts/reauthenticate/", password=PASSWORD)
    secret = re.search(r'authenticator_secret">(\w+)', alice.page(page))[1]
    assert secret in alice.page(page)
    code = totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
    assert alice.submit(page, code=code).status_code == 302
