from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import IntegrityError, connection

from accounts import names, selectors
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
    ("İrem", "irem"),
    ("Işık", "ışık"),
    ("Oma Käthe", "omakäthe"),
    ("田中 太郎", "田中\u3000太郎"),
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
    [
        "Zoë",
        "さくら",
        "प्रिया",
        "علی\u200cرضا",
        "สมศักดิ์",
        "badminton",
        "mall",
        "Stafford",
        "modest",
        "田中",
        "민수",
        "דן",
        "Oma Käthe",
        "Bold Foxy",
        "SilverFox",
    ],
)
def test_names_in_any_script_are_fine(guest, name):
    Caller("Zoe"), Caller("mail")
    assert errors(guest.sign_up(name)) is None
    assert name in guest.page(f"/players/{name}/")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ab", "3 to 24"),
        ("田", "3 to 24"),
        *[(name, "guests") for name in ("Amber Badger", "bold  FOX", "BoId F\u043ex", "Wise Owl.")],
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
                *(
                    "TensMod",
                    "Tens_Team",
                    "mod_anna",
                    "adminbob",
                    "TheStaff",
                    "Tens Team",
                    "the staff",
                ),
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
    monkeypatch.setattr(selectors, "name_is_taken", lambda name, owner: False)
    assert str(names.TAKEN) in guest.page(guest.sign_up("\u0430lice").url)


def test_a_name_with_a_space_works_wherever_a_name_is_asked_for(alice, guest, clock):
    guest.win(clock)
    guest.sign_up("  Oma \u00a0 Käthe ")
    assert guest.standings() == [(1, "Oma Käthe")]
    assert "/players/Oma%20K%C3%A4the/" in alice.page("/leaderboard/")
    for route in ("players/Oma Käthe/", "players/oma käthe/races/"):
        assert alice.get(route).status_code == 200
    assert Caller().log_in("oma käthe").status_code == 302

    league = alice.post("leagues/", {"name": "Ours"}).json()
    guest.post("leagues/join/", league)
    assert alice.delete(f"leagues/{league['id']}/members/Oma Käthe/").status_code == 204
    guest.post("leagues/join/", league)
    alice.submit(f"/leagues/{league['id']}/manage/", action="hand-over", player="Oma Käthe")
    assert Player.objects.get(username="Oma Käthe").owned_leagues.exists()


def logged_in_as(typed):
    caller = Caller()
    caller.log_in(typed)
    return caller.get("me/export/").json()["player"]["name"]


def test_the_upgrade_makes_dotted_names_one_and_keeps_both_accounts_of_a_pair(daily):
    for name in ("İrem", "İpek"):
        Caller(name)
        Player.objects.filter(username=name).update(name_key=f"old key of {name}")
    Caller("irem")
    migration = import_module("accounts.migrations.0007_dotted_capital_i")
    migration.recompute_keys(apps, SimpleNamespace(connection=connection))

    Player.objects.get(username="İrem").save()
    spellings = {"ipek": "İpek", "İrem": "İrem", "İREM": "İrem", "irem": "irem", "IREM": "irem"}
    assert {typed: logged_in_as(typed) for typed in spellings} == spellings
