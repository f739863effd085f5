import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from django.core.mail import send_mail

from accounts.models import AuditRecord
from accounts.services import players
from config import settings as real_settings
from config.settings import environment
from core.outbox.models import Mail
from core.outbox.tasks import deliver_mail
from leaderboards.roles import MODERATORS
from tests.callers import Caller, at_once, staff
from tests.stores import free_port


class Relay:
    """A real SMTP server, which takes mail only over TLS and after a log-in."""

    def __init__(self, scheme, certificate):
        self.received, self.port = [], free_port()
        self.url = f"{scheme}://tens:p%2Fa%23ss@127.0.0.1:{self.port}"
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certificate.configure_cert(context)
        starttls = {"tls_context": context, "require_starttls": True}
        implicit = {"ssl_context": context, "auth_require_tls": False}
        self.server = Controller(
            self,
            "127.0.0.1",
            self.port,
            authenticator=lambda *given: AuthResult(success=given[-1].password == b"p/a#ss"),
            auth_required=True,
            ready_timeout=60,
            **starttls if scheme == "smtp+tls" else implicit,
        )

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def new_relay(daily, settings, monkeypatch, tmp_path):
    authority, relays = trustme.CA(), []
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def configure(scheme="smtp+tls", name="127.0.0.1", running=True):
        relay = Relay(scheme, authority.issue_cert(name))
        monkeypatch.setenv("TENS_EMAIL_URL", relay.url)
        mail = environment.mail(tmp_path)
        for setting, value in mail.items():
            setattr(settings, setting, value)
        settings.OUTBOX_EMAIL_BACKEND = mail["EMAIL_BACKEND"]
        settings.EMAIL_BACKEND = real_settings.EMAIL_BACKEND
        if running:
            relay.server.start()
        relays.append(relay)
        return relay

    yield configure
    for relay in relays:
        if relay.server.server:
            relay.server.stop()


def send(recipient="zoe@example.com"):
    send_mail("Grüße", "Hello Zoë\n.\nさくら", None, [recipient])


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_request_only_queues_its_mail_and_the_worker_sends_it_over_tls(new_relay, guest, scheme):
    relay = new_relay(scheme)
    guest.sign_up("Zoë", email="zoe@example.com")
    assert relay.received == []
    deliver_mail()
    [mail] = relay.received
    assert mail["To"] == "zoe@example.com"
    assert "/accounts/confirm-email/" in mail.get_content()
    assert not Mail.objects.exists()


def test_a_relay_with_another_hosts_certificate_is_sent_nothing(new_relay):
    relay = new_relay(name="elsewhere.example")
    send()
    deliver_mail()
    assert relay.received == []
    assert "SSLCertVerificationError" in Mail.objects.get().error


def test_mail_is_tried_again_until_the_relay_is_back(new_relay, clock):
    relay = new_relay(running=False)
    send()
    for seconds, tries in [(0, 1), (1, 1), (1, 2)]:
        clock.advance(seconds=seconds)
        deliver_mail()
        assert Mail.objects.get().tries == tries
    relay.server.start()
    clock.advance(seconds=4)
    deliver_mail()
    assert relay.received[0]["Subject"] == "Grüße"
    assert relay.received[0].get_content().split() == ["Hello", "Zoë", ".", "さくら"]


def test_mail_is_given_up_after_a_day_and_deleted_after_a_week(new_relay, clock):
    new_relay(running=False)
    send()
    clock.advance(days=1)
    deliver_mail()
    assert Mail.objects.get().due_at is None
    clock.advance(days=7)
    deliver_mail()
    assert not Mail.objects.exists()


def test_a_refused_address_holds_up_no_other_and_the_admin_shows_why(new_relay):
    relay, boss = new_relay(), Caller("boss", is_staff=True, is_superuser=True)
    send("nobody@example.com")
    send()
    deliver_mail()
    assert len(relay.received) == 1

    mail = Mail.objects.get()
    assert "1 mail could not be delivered" in boss.page("/admin/")
    page = boss.page(f"/admin/outbox/mail/{mail.pk}/change/")
    assert "Given up" in page
    assert "No such user" in page
    assert "Hello" not in page
    assert staff("mona", MODERATORS).client.get("/admin/outbox/mail/").status_code == 403

    for _ in ("once", "twice"):
        boss.do(mail, "retry")
    assert Mail.objects.get().due_at is not None
    assert AuditRecord.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_mail_once(new_relay):
    relay = new_relay()
    for _ in range(4):
        send()
    at_once(deliver_mail, deliver_mail)
    assert len(relay.received) == 4


def test_an_address_that_cannot_be_mailed_is_refused_at_once(new_relay):
    new_relay(running=False)
    with pytest.raises(UnicodeError):
        send("a@\u05d0a.com")
    assert not Mail.objects.exists()


def test_erasing_takes_a_players_mail_but_not_that_of_an_address_they_only_claimed(
    new_relay, alice, bob
):
    new_relay(running=False)
    EmailAddress.objects.create(user=bob.player, email="bob@example.com", verified=True)
    for address in ("alice@example.com", "bob@example.com"):
        EmailAddress.objects.create(user=alice.player, email=address)
        send(address)
    assert alice.get("me/export/").json()["mail_on_its_way"] == []
    assert len(bob.get("me/export/").json()["mail_on_its_way"]) == 1
    players.erase(alice.player)
    assert Mail.objects.get().recipient == "bob@example.com"
