"""Whose language a page, a refusal and a shared file are in."""

import json
import re
from datetime import UTC, date, datetime

import pytest
from django.utils import translation

from accounts.models import Player
from core import formats
from tests.callers import Caller, error_of
from tests.languages.english import english_in
from tests.organising import tens


def speaking(accepted, name=None):
    caller = Caller(name)
    caller.client.defaults["HTTP_ACCEPT_LANGUAGE"] = accepted
    return caller


def language_of(caller, path="/rules/"):
    return re.search(r'<html lang="([\w-]+)"', caller.client.get(path).text)[1]


def choose(caller, language):
    return caller.post("me/language/", {"language": language})


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("nl,fr;q=0.5", "fr"),
        ("pt-PT", "pt-br"),
        ("zh-CN", "zh-hans"),
        ("AR-eg", "ar"),
        ("nl", "en"),
        ("de;q=" + "9" * 5000, "en"),
    ],
    ids=lambda value: value[:20],
)
def test_the_browsers_language_is_used_at_once(daily, accepted, language):
    response = speaking(accepted).client.get("/rules/")
    direction = ' dir="rtl"' if language == "ar" else ""
    assert f'<html lang="{language}"{direction} data-' in response.text
    assert {"Accept-Language", "Cookie"} <= {*response["Vary"].split(", ")}


def test_a_guests_choice_overrides_it_and_goes_with_them_when_they_sign_up(daily):
    guest = speaking("de")
    assert choose(guest, "ja").json() == {"language": "ja"}
    assert (language_of(guest), Player.objects.count()) == ("ja", 0)
    guest.sign_up("sakura")
    elsewhere = speaking("fr", "sakura")
    assert language_of(elsewhere) == "ja"
    assert choose(elsewhere, "").json() == {"language": "fr"}
    assert (language_of(elsewhere), Player.objects.get().reading_language) == ("fr", "fr")


def test_an_account_does_not_take_on_the_choice_of_the_last_person_at_a_device(alice, guest):
    choose(guest, "pl")
    guest.log_in("alice")
    assert language_of(speaking("es", "alice")) == "es"


def test_an_unknown_language_is_refused_and_one_that_has_gone_is_passed_over(alice):
    assert error_of(choose(alice, "tlh")) == (400, "invalid")
    Player.objects.update(language="tlh")
    assert language_of(speaking("de", "alice")) == "de"


def test_a_stranger_to_a_members_site_may_choose(daily):
    tens("site", "--access", "members")
    stranger = Caller()
    stranger.client.cookies.clear()
    stranger.get("me/language/")
    choose(stranger, "es")
    assert language_of(stranger, "/accounts/login/") == "es"


def test_a_refusal_keeps_its_code_and_follows_the_account(alice):
    alice.start()
    english = alice.send("undo").json()
    choose(speaking("en", "alice"), "ja")
    japanese = alice.send("undo").json()
    assert japanese["code"] == english["code"] == "illegal_move"
    assert (bool(english_in(english["detail"])), english_in(japanese["detail"])) == (True, [])
    assert language_of(alice, "/nowhere/") == "ja"


def test_the_admin_stays_in_english(daily):
    boss = Caller("boss", is_staff=True, is_superuser=True)
    choose(boss, "ar")
    assert (language_of(boss), language_of(boss, "/admin/")) == ("ar", "en")


def test_what_caches_keep_has_its_language_in_its_address(guest):
    choose(guest, "de")
    page = guest.page("/")
    addresses = re.findall(r'"(/[^"]+)\?language=de"', page)
    assert {address.split("/")[1] for address in addresses} == {
        "manifest.webmanifest",
        "sw.js",
        "words",
    }
    for address in addresses:
        german, plain = guest.page(f"{address}?language=de"), guest.page(address)
        assert german == speaking("ja").page(f"{address}?language=de") != plain
        assert plain == Caller().page(address)


def test_english_downloads_nothing_for_other_languages(guest):
    def extras(script):
        files = json.loads(re.search(r"= (.*);", guest.page(script))[1])["files"]
        return [file for file in files if "language" in file]

    assert not re.search(r"languages\.|language=", guest.page("/"))
    assert extras("/sw.js") == []
    assert [file[-11:] for file in extras("/sw.js?language=pl") if "?" in file] == ["language=pl"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ("Friday 1 January", "1st 12th 22nd 1,003rd", "A, B and C", "1,234.5")),
        ("de", ("Freitag, 1. Januar", "1. 12. 22. 1.003.", "A, B und C", "1.234,5")),
        ("pt-br", ("sexta-feira, 1 de janeiro", "1º 12º 22º 1.003º", "A, B e C", "1.234,5")),
        ("ar", ("الجمعة، 1 يناير", "1 12 22 1,003", "A، B وC", "1,234.5")),
        ("ja", ("1月1日（金）", "1位 12位 22位 1,003位", "A、B、C", "1,234.5")),
    ],
)
@pytest.mark.storeless
def test_dates_places_lists_and_numbers_are_the_languages_own(language, expected):
    with translation.override(language):
        day = formats.dated(date(2027, 1, 1), "Friday 1 January")
        places = " ".join(map(formats.ordinal, (1, 12, 22, 1003)))
        assert (day, places, formats.listed("ABC"), formats.number(1234.5, 1)) == expected
        assert formats.dated(datetime(2027, 1, 1, 9, 30, tzinfo=UTC), "09:30 UTC") == "09:30 UTC"
