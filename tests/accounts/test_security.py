import time

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal import auth as totp
from django.core.management import CommandError, call_command

from accounts.models import Player
from tests.callers import NEW_PASSWORD, PASSWORD, Caller, ban
from tests.stores import free_port


def is_logged_in(caller):
    return caller.get("me/export/").json()["player"] is not None


def test_logging_out_everywhere_ends_every_login(alice):
    phone = Caller("alice")
    alice.submit("/accounts/logout/everywhere/")
    assert (is_logged_in(alice), is_logged_in(phone)) == (False, False)


def test_a_new_password_ends_the_other_logins_even_in_mid_game(alice):
    phone = Caller("alice")
    phone.start()
    phone.play("hint")
    new = {"password1": "a brand new secret", "password2": "a brand new secret"}
    alice.submit("/accounts/password/change/", oldpassword=PASSWORD, **new)
    assert phone.send("hint").status_code == 404
    assert (is_logged_in(alice), is_logged_in(phone)) == (True, False)


@pytest.mark.parametrize("verified", [True, False])
def test_only_a_verified_address_can_reset_a_password(guest, mailoutbox, verified):
    guest.sign_up("alice", email="alice@example.com")
    EmailAddress.objects.update(verified=verified)
    mailoutbox.clear()
    reply = Caller().submit("/accounts/password/reset/", email="Alice@example.com")
    assert (reply.status_code, len(mailoutbox)) == (302, verified)


@pytest.mark.parametrize(
    ("destination", "is_kept"), [("/leagues/", True), ("https://example.org/", False)]
)
def test_a_reset_link_leads_on_only_within_the_site(guest, mailoutbox, destination, is_kept):
    guest.sign_up("alice", email="alice@example.com")
    EmailAddress.objects.update(verified=True)
    Caller().submit("/accounts/password/reset/", email="alice@example.com", then=destination)
    assert "/password/reset/key/" in mailoutbox[-1].body
    assert ("?next=" in mailoutbox[-1].body) == is_kept


def test_a_broken_mail_server_does_not_break_sign_up(guest, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    guest.sign_up("alice", email="alice@example.com")
    assert "could not be sent" in guest.page("/accounts/")


def test_the_second_factor_covers_the_admin_login(guest):
    boss = Player.objects.create_superuser("boss", "", PASSWORD)
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(boss, secret)

    door = guest.submit("/admin/login/?next=/admin/", username="boss", password=PASSWORD)
    assert door.url.startswith("/accounts/login/")
    assert guest.log_in("boss").url == "/accounts/2fa/authenticate/"
    assert guest.client.get("/admin/").status_code == 302

    guest.log_in("boss")
    code = totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
    guest.submit("/accounts/2fa/authenticate/", code=code)
    assert guest.client.get("/admin/").status_code == 200
    assert secret not in guest.get("me/export/").text


def test_guessing_a_password_is_cut_short(alice, guest):
    for _ in range(5):
        guest.log_in("alice", "guess")
    assert "Too many failed login attempts" in guest.log_in("alice").text


def test_resets_are_limited(guest):
    replies = [guest.submit("/accounts/password/reset/", email="a@example.com") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [302, 302, 302, 429]
    assert replies[-1]["Retry-After"]


def test_a_class_of_sixty_behind_one_address_can_sign_up_and_play(daily):
    for number in range(60):
        pupil = Caller()
        assert pupil.sign_up(f"pupil{number}").status_code == 302
        pupil.start()
        pupil.play("pair 7H 3S")
    assert daily.sessions.count() == 60


@pytest.mark.parametrize("email", [[], ["--email", "boss@example.com"]])
def test_the_first_admin_may_be_called_admin_and_needs_no_e_mail(guest, monkeypatch, email):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username", "admin", *email)
    guest.log_in("admin")
    assert "waiting for review" in guest.page("/admin/")


def test_an_admins_name_may_not_look_like_a_players(alice):
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("createsuperuser", "--noinput", "--username", "Alice")


def test_failed_logins_are_limited_whatever_host_they_name(alice, guest):
    for port, password in enumerate([*["guess"] * 5, PASSWORD], 1):
        headers = guest.csrf | {"Host": f"127.0.0.1:{port}"}
        form = {"login": "alice", "password": password}
        reply = guest.client.post("/accounts/login/", form, headers=headers)
    assert "Too many failed login attempts" in reply.text


def test_a_ban_that_lands_during_a_password_change_stands(alice, monkeypatch):
    hash_it = Player.set_password

    def hash_slowly(player, password):
        hash_it(player, password)
        ban(alice.player)

    monkeypatch.setattr(Player, "set_password", hash_slowly)
    alice.submit("/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD)
    assert not Player.objects.get(username="alice").is_active
