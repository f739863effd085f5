"""With a passkey made of software. tests/browser/test_passkeys.py uses Chromium's."""

import json
import secrets
import time
from hashlib import sha256

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from fido2 import webauthn
from fido2.cose import ES256
from fido2.utils import websafe_encode

from accounts import passkeys
from accounts.community import selectors as community
from accounts.community.models import Site
from accounts.models import Player
from games.models import GameSession
from tests import streams
from tests.callers import PASSWORD, Caller, ban

HERE = "/accounts/passkeys/"
APP_SECRET = "JBSWY3DPEHPK3PXP"
SECOND_STEP = "/accounts/2fa/authenticate/"
FLAG = webauthn.AuthenticatorData.FLAG
SITE = sha256(b"localhost").digest()


class Key:
    def __init__(self):
        self.id, self.private = secrets.token_bytes(16), ec.generate_private_key(ec.SECP256R1())

    def answer(self, kind, options, origin="http://localhost"):
        return webauthn.CollectedClientData.create(kind, options["challenge"], origin)

    def as_json(self, **parts):
        response = {name: websafe_encode(part) for name, part in parts.items()}
        ids = dict.fromkeys(["id", "rawId"], websafe_encode(self.id))
        return json.dumps(ids | {"type": "public-key", "response": response})

    def add_to(self, caller):
        caller.submit("/accounts/reauthenticate/", password=PASSWORD)
        options = caller.submit(f"{HERE}add/challenge/").json()["create"]["publicKey"]
        self.handle = webauthn.websafe_decode(options["user"]["id"])
        public = ES256.from_cryptography_key(self.private.public_key())
        held = webauthn.AttestedCredentialData.create(bytes(16), self.id, public)
        data = webauthn.AuthenticatorData.create(SITE, FLAG.UP | FLAG.UV | FLAG.AT, 0, held)
        made = self.as_json(
            clientDataJSON=self.answer("webauthn.create", options),
            attestationObject=webauthn.AttestationObject.create("none", data, {}),
        )
        self.reply = caller.submit(f"{HERE}add/", name="Phone", credential=made)
        return self

    def sign(self, caller, flags=FLAG.UP | FLAG.UV, **where):
        options = caller.submit(f"{HERE}challenge/").json()["get"]["publicKey"]
        said = self.answer("webauthn.get", options, **where)
        data = webauthn.AuthenticatorData.create(SITE, flags, 0)
        signature = self.private.sign(data + said.hash, ec.ECDSA(hashes.SHA256()))
        return self.as_json(
            clientDataJSON=said, authenticatorData=data, signature=signature, userHandle=self.handle
        )

    def log_in(self, caller, **how):
        return caller.submit(f"{HERE}log-in/", credential=self.sign(caller, **how), next="/play/")


def at_localhost(name=None, **traits):
    caller = Caller(name, **traits)
    caller.client.defaults["HTTP_HOST"] = "localhost"
    return caller


def is_in(caller):
    return caller.client.get("/accounts/").status_code == 200


def give_app(player):
    totp.TOTP.activate(player, APP_SECRET)
    RecoveryCodes.activate(player)


def kinds():
    return sorted(Authenticator.objects.values_list("type", flat=True))


@pytest.fixture
def ann(daily, settings):
    settings.ALLOWED_HOSTS = ["*"]
    return at_localhost("ann")


@pytest.fixture
def key(ann):
    return Key().add_to(ann)


def test_a_passkey_logs_in_alone_and_brings_a_guests_games(ann, key):
    guest = at_localhost()
    guest.start()
    assert key.log_in(guest).url == "/play/"
    assert is_in(guest)
    assert GameSession.objects.get().player == ann.player


def test_it_turns_on_no_second_step(key):
    elsewhere = Caller()
    elsewhere.log_in("ann")
    assert is_in(elsewhere)
    assert kinds() == ["webauthn"]


def test_with_an_app_a_password_needs_its_code_and_a_passkey_does_not(ann, key):
    give_app(ann.player)
    assert Caller().log_in("ann").url == SECOND_STEP
    assert key.log_in(at_localhost()).url == "/play/"


def test_staff_give_their_apps_code_even_with_a_passkey(ann, key):
    Player.objects.update(is_staff=True)
    give_app(ann.player)
    other = at_localhost()
    assert key.log_in(other).url == SECOND_STEP
    other.submit(SECOND_STEP, credential=key.sign(other))
    code = totp.format_hotp_value(totp.hotp_value(APP_SECRET, int(time.time()) // 30))
    assert other.submit(SECOND_STEP, code=code).url == "/play/"
    assert Authenticator.objects.get(type="totp").last_used_at


@pytest.mark.parametrize("how", [{"flags": FLAG.UP}, {"origin": "https://example.com"}])
def test_it_needs_the_screen_lock_and_this_site(key, how):
    other = at_localhost()
    assert "not accepted" in other.page(key.log_in(other, **how).url)
    assert not is_in(other)


def test_a_signature_works_once(key):
    first, second = at_localhost(), at_localhost()
    signed = key.sign(first)
    key.sign(second)
    for caller in (first, second):
        caller.submit(f"{HERE}log-in/", credential=signed)
    assert (is_in(first), is_in(second)) == (True, False)


@pytest.mark.parametrize("junk", ["", "{", "{}", "[1]", '"x"', "7", '{"id": 1, "response": {}}'])
def test_a_broken_credential_is_refused(ann, key, junk):
    stranger = at_localhost()
    assert "not accepted" in stranger.page(stranger.submit(f"{HERE}log-in/", credential=junk).url)
    assert ann.submit(f"{HERE}add/", credential=junk).status_code == 200
    assert kinds() == ["webauthn"]


def test_a_ban_a_removal_and_a_deletion_each_keep_it_out(ann, key):
    ban(ann.player)
    assert key.log_in(at_localhost()).url == "/accounts/inactive/"
    ban(ann.player, banned=False)
    back, second = at_localhost(), Key()
    key.log_in(back)
    second.add_to(back)
    back.submit(f"{HERE}{passkeys.held_by(ann.player)[0].pk}/remove/")
    assert key.log_in(at_localhost()).url.startswith("/accounts/login/")
    back.submit("/accounts/delete/")
    assert second.log_in(at_localhost()).url.startswith("/accounts/login/")


def test_on_a_members_site_it_lets_in_members_only(key):
    Site.objects.update(members_only=True)
    community.remember(None)
    member, former = at_localhost(), at_localhost()
    key.log_in(member)
    assert is_in(member)
    Player.objects.update(membership="removed")
    key.log_in(former)
    assert not is_in(former)


def test_adding_and_removing_ask_who_it_is_and_only_the_owner_removes(ann, key):
    remove = f"{HERE}{Authenticator.objects.get().pk}/remove/"
    for path in (f"{HERE}add/", remove, f"{HERE}password/"):
        assert at_localhost("ann").submit(path).url.startswith("/accounts/reauthenticate/")
    bob = at_localhost("bob")
    Key().add_to(bob)
    bob.submit(remove)
    assert passkeys.held_by(ann.player).count() == 1


def test_it_replaces_a_forgotten_password(ann, key):
    back = at_localhost()
    key.log_in(back)
    back.submit(f"{HERE}confirm/", credential=key.sign(back))
    back.submit(f"{HERE}password/", password1="a new secret", password2="a new secret")
    assert Player.objects.get().check_password("a new secret")
    assert "your passkeys</a> still work" in back.page("/accounts/")
    assert not is_in(ann)


def test_the_app_and_a_passkey_are_deleted_apart(ann, key):
    give_app(ann.player)
    ann.submit("/accounts/2fa/totp/deactivate/")
    assert kinds() == ["webauthn"]
    boss = Caller("boss", is_staff=True, is_superuser=True)
    for kind, left in (("totp", ["webauthn"]), ("webauthn", ["recovery_codes", "totp"])):
        give_app(ann.player)
        doomed = Authenticator.objects.get(type=kind)
        boss.submit(f"/admin/mfa/authenticator/{doomed.pk}/delete/", post="yes")
        assert kinds() == left


def test_an_account_holds_only_so_many_and_exports_them(ann, key, monkeypatch):
    monkeypatch.setattr(passkeys, "MOST_PASSKEYS", 1)
    assert "Remove one first" in Key().add_to(ann).reply.text
    export = json.loads(streams.text_of(ann.get("me/export/")))
    assert [each["name"] for each in export["passkeys"]] == ["Phone"]


def test_asking_for_challenges_is_limited(ann, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "2/m/ip"}
    statuses = [at_localhost().submit(f"{HERE}challenge/").status_code for _ in range(3)]
    assert statuses == [200, 200, 429]


@pytest.mark.parametrize(
    ("host", "secure", "is_offered"),
    [
        *(("tens.example", True, True), ("localhost:8000", False, True)),
        *(("tens.example", False, False), ("127.0.0.1:8000", False, False)),
        *(("192.168.1.5", True, False), ("[::1]:8000", True, False)),
    ],
)
def test_it_is_offered_only_where_browsers_allow(ann, host, secure, is_offered):
    where = {"HTTP_HOST": host, "secure": secure}
    assert ("Use a passkey" in Caller().client.get("/accounts/login/", **where).text) == is_offered
    assert ("Add a passkey" in ann.client.get("/accounts/", **where).text) == is_offered


def test_it_is_offered_to_whoever_has_no_other_way_back(ann, key):
    without, with_mail = at_localhost(), at_localhost()
    assert "Add a passkey" in without.page(without.sign_up("bea").url)
    assert "Add a passkey" not in with_mail.page(
        with_mail.sign_up("cy1", email="c@example.com").url
    )
    assert "Add a passkey" not in ann.page("/accounts/")
