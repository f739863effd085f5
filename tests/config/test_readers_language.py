"""Refusals and mail are in the language of whoever reads them."""

from io import BytesIO

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.test import RequestFactory
from django.utils import translation

from accounts.adapter import AccountAdapter
from accounts.models import Player
from config.hosting import front_door
from config.http import errors
from games.engine.variants import VARIANTS, WORDED_NAMES
from leaderboards.roles import ORGANISERS
from tests.callers import Caller, staff
from tests.translations import speaking, translate


@pytest.mark.storeless
def test_every_variant_has_a_name_to_translate():
    assert {id_: variant.english_name for id_, variant in VARIANTS.items()} == WORDED_NAMES


def test_an_illegal_move_is_worded_for_its_sender(guest, monkeypatch):
    words = {"%(variant)s has no %(kind)s move.": "%(variant)s: kein %(kind)s."}
    translate(monkeypatch, "de", words | {"game\x04Tens": "Zehner"})
    guest.start()
    route = f"sessions/{guest.session['id']}/moves/"
    reply = speaking(guest, "de").post(route, {"version": 0, "moves": ["sweep"]})
    assert reply.json() == {"code": "illegal_move", "detail": "Zehner: kein sweep."}


@pytest.mark.storeless
@pytest.mark.parametrize(
    "headers",
    [{"Accept-Language": "de-AT"}, {"Accept-Language": "fr", "Cookie": "p_tens_language=de"}],
)
def test_the_front_doors_own_refusal_follows_the_browser(headers, settings, monkeypatch):
    settings.COOKIE_PREFIX = "p_"
    translate(monkeypatch, "de", {"The request's body took too long to arrive.": "Zu langsam."})
    environ = RequestFactory().get("/api/v1/me/", headers=headers).environ
    reply = front_door._refusal(errors.too_slow, environ | {"wsgi.input": BytesIO()})
    assert b"Zu langsam." in reply.body
    assert translation.get_language() == "en"


@pytest.mark.parametrize("field", ["language", "seen_language"])
def test_mail_is_in_its_readers_language_whoever_causes_it(alice, field, monkeypatch):
    # So that each subject names the language that it was written in.
    monkeypatch.setattr(
        AccountAdapter, "format_email_subject", lambda *_: translation.get_language()
    )
    Player.objects.filter(pk=alice.player.pk).update(**{field: "de"})
    EmailAddress.objects.create(user=alice.player, email="a@example.com", verified=True)
    staff("olga", ORGANISERS).do(alice.player, "password-link")
    speaking(Caller(), "fr").submit("/accounts/password/reset/", email="a@example.com")
    speaking(Caller(), "de").sign_up("neu", email="neu@example.com")
    assert [message.subject for message in mail.outbox] == ["de"] * 3
