import pytest
from django.db import IntegrityError

from accounts import adapter, names
from accounts.models import Player
from tests.callers import Caller

LOOK_ALIKES = [
    ("alice", "Alice"),
    ("alice", "\u0430lice"),
    ("alice", "ali\u200bce"),
    ("alice", "ali\u200dce"),
    ("alice", "ａｌｉｃｅ"),
    ("alice", "AIice"),
    ("alice", "a1ice"),
    ("Zoë", "ZOE\u0308"),
    ("bob", "\u0412\u041e\u0412"),
    ("вова", "ВОВА"),
    ("victor", "\u03bdictor"),
    ("marta", "rnarta"),
    ("straße", "STRASSE"),
]


def errors(response):
    return response.context["form"].errors["username"][0] if response.status_code == 200 else None


@pytest.mark.parametrize(("taken", "wanted"), LOOK_ALIKES)
def test_a_look_alike_is_refused_at_sign_up_at_rename_and_by_the_database(guest, taken, wanted):
    Caller(taken)
    assert errors(guest.sign_up(wanted))
    assert errors(Caller("someone").submit("/accounts/", username=wanted))
    with pytest.raises(IntegrityError):
        Player.objects.create(username=wanted)


@pytest.mark.parametrize(
    "name",
    ["Zoë", "さくら", "प्रिया", "علی\u200cرضا", "สมศักดิ์", "badminton", "mall", "Stafford", "modest"],
)
def test_names_in_any_script_are_fine(guest, name):
    Caller("Zoe"), Caller("mail")
    assert errors(guest.sign_up(name)) is None
    assert name in guest.page(f"/players/{name}/")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ab", "3 to 24"),
        ("x" * 25, "3 to 24"),
        ("<b>x</b>", "letters or digits"),
        ("...", "letters or digits"),
        ("x" + "\u0301" * 9, "letters or digits"),
        ("\u3164" * 3, "invisible"),
        ("ab\u202ec", "invisible"),
        *[
            (name, "reserved")
            for name in (
                *(
                    "Admin",
                    "\u0430dmin",
                    "tens_staff",
                    "moderator7",
                    "demo-1",
                    "sysadmin",
                    "Admins",
                ),
                *("TensMod", "Tens_Team", "mod_anna", "adminbob", "TheStaff"),
            )
        ],
    ],
)
def test_a_bad_name_is_refused_with_its_cause(guest, name, cause):
    assert cause in errors(guest.sign_up(name))


def test_a_player_may_recase_their_own_name_and_log_in_by_any_spelling(guest):
    assert errors(Caller("zoë").submit("/accounts/", username="Zoë")) is None
    guest.log_in("ZOE\u0308")
    assert guest.get("me/export/").json()["player"]["name"] == "Zoë"


def test_a_name_taken_at_the_last_moment_is_refused_politely(alice, guest, monkeypatch):
    monkeypatch.setattr(adapter.AccountAdapter, "clean_username", lambda self, name, **_: name)
    assert str(names.TAKEN) in guest.page(guest.sign_up("\u0430lice").url)
