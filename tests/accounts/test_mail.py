import re

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command

from tests.callers import PASSWORD, Caller

ADDRESS = "alice@example.com"


def messages_after(caller, reply):
    shown = re.findall(
        r'<p class="(?:info|success|warning|error)">(.*?)</p>', caller.page(reply.url)
    )
    return [text for text in shown if "Logged in" not in text]


def link_in(message):
    return re.search(r"/accounts/\S+", message.body)[0]


def send_again(caller):
    return caller.submit("/accounts/email/", email=ADDRESS, action_send="")


@pytest.fixture
def newcomer(guest, mailoutbox):
    guest.page(guest.sign_up("alice", email=ADDRESS).url)
    return guest


def test_one_message_says_what_became_of_the_link(guest):
    [message] = messages_after(guest, guest.sign_up("alice", email=ADDRESS))
    assert "on its way" in message


def test_an_address_that_cannot_be_mailed_is_refused_or_if_stored_is_said_to_fail(guest, alice):
    odd = "a@\u05d0a.com"
    assert "No mail can be sent" in guest.sign_up("newcomer", email=odd).text
    alice.player.emailaddress_set.create(email=odd)
    alice.submit("/accounts/reauthenticate/", password=PASSWORD)
    [message] = messages_after(alice, alice.submit("/accounts/email/", email=odd, action_send=""))
    assert "could not be sent" in message


@pytest.mark.parametrize(
    ("minutes", "words", "mails"), [(2, "No new link was sent", 1), (4, "on its way", 2)]
)
def test_send_the_link_again_says_what_it_did(newcomer, clock, mailoutbox, minutes, words, mails):
    clock.advance(minutes=minutes)
    [message] = messages_after(newcomer, send_again(newcomer))
    assert words in message
    assert len(mailoutbox) == mails


def test_a_verified_address_gets_no_more_links(newcomer, clock, mailoutbox):
    newcomer.page(newcomer.submit(link_in(mailoutbox[0])).url)
    assert messages_after(newcomer, send_again(newcomer)) == [f"{ADDRESS} is verified already."]
    assert len(mailoutbox) == 1


def test_many_accounts_cannot_flood_one_address(daily, mailoutbox):
    for number in range(6):
        caller = Caller()
        reply = caller.sign_up(f"player{number}", email=ADDRESS)
    [message] = messages_after(caller, reply)
    assert "too many" in message
    assert len(mailoutbox) == 5


def test_mail_greets_from_tens(newcomer, mailoutbox):
    newcomer.submit(link_in(mailoutbox[0]))
    Caller().submit("/accounts/password/reset/", email=ADDRESS)
    assert [mail.body.splitlines()[0] for mail in mailoutbox] == ["Hello from Tens."] * 2


def test_sign_up_does_not_say_whether_an_address_is_registered(newcomer, clock):
    EmailAddress.objects.update(verified=True)
    stranger = Caller()
    [message] = messages_after(stranger, stranger.sign_up("stranger", email=ADDRESS))
    assert "on its way" in message
    assert stranger.get("me/export/").json()["player"]["name"] == "stranger"


def test_a_strangers_claim_does_not_block_an_addresses_owner(guest, mailoutbox):
    Caller().sign_up("stranger", email=ADDRESS)
    guest.sign_up("alice", email=ADDRESS)
    strangers_link, own_link = map(link_in, mailoutbox)
    guest.submit(own_link)
    guest.submit(strangers_link)
    assert EmailAddress.objects.get(verified=True).user.username == "alice"


def test_the_first_admins_address_shows_on_their_account(guest, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username", "boss", "--email", "b@example.com")
    assert "b@example.com, not verified" in Caller("boss").page("/accounts/")
