from contextlib import suppress

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from accounts.models import AuditRecord, Player
from accounts.services import moderation, roles
from core.errors import Refusal
from leaderboards.roles import MODERATORS
from tests.callers import PASSWORD, Caller, at_once, ban, staff

SECRET = "JBSWY3DPEHPK3PXP"


def superuser(name):
    return Caller(name, is_staff=True, is_superuser=True)


def superusers():
    return [str(player) for player in Player.objects.filter(is_superuser=True, is_active=True)]


def audit_log():
    return [(record.label, record.player) for record in AuditRecord.objects.order_by("pk")]


def untick_self(caller):
    return caller.submit(f"/admin/accounts/player/{caller.player.pk}/change/")


@pytest.fixture
def boss(daily):
    return superuser("boss")


@pytest.fixture
def app_page(alice):
    app = totp.TOTP.activate(alice.player, SECRET).instance
    RecoveryCodes.activate(alice.player)
    return f"/admin/mfa/authenticator/{app.pk}"


def test_the_only_superuser_cannot_untick_themselves(boss):
    moderation.set_banned(boss.player, superuser("banned").player, "Rude", banned=True)
    assert str(roles.ONLY_SUPERUSER) in untick_self(boss).text
    assert superusers() == ["boss"]


def test_one_of_two_superusers_may_step_down_and_lands_on_a_page(boss):
    superuser("heir")
    assert "no longer a superuser" in boss.page(untick_self(boss).url)
    assert superusers() == ["heir"]


def test_the_only_superuser_cannot_delete_their_account(boss):
    boss.submit("/accounts/reauthenticate/", password=PASSWORD)
    assert "only superuser" in boss.page("/accounts/delete/")
    assert boss.submit("/accounts/delete/").status_code == 409
    superuser("heir")
    boss.submit("/accounts/delete/")
    assert not Player.objects.filter(username="boss").exists()


@pytest.mark.django_db(transaction=True)
def test_two_superusers_who_ban_each_other_at_once_leave_one(boss):
    one, other = boss.player, superuser("rival").player

    def try_ban(actor, player):
        with suppress(Refusal):
            moderation.set_banned(actor, player, "Rude", banned=True)

    at_once(lambda: try_ban(one, other), lambda: try_ban(other, one))
    assert len(superusers()) == 1


def test_a_ban_that_lands_while_roles_are_saved_stands(boss, alice, monkeypatch):
    monkeypatch.setattr(Player, "clean", lambda player: ban(player))
    boss.submit(f"/admin/accounts/player/{alice.player.pk}/change/", is_superuser="on")
    assert not Player.objects.get(username="alice").is_active


@pytest.mark.parametrize("page", ["change", "delete"])
def test_an_authenticators_secret_is_never_shown(boss, app_page, page):
    assert SECRET not in boss.page(f"{app_page}/{page}/")


def test_an_authenticators_secret_cannot_be_felt_out_by_a_filter(boss, app_page):
    assert boss.client.get("/admin/mfa/authenticator/?data__icontains=JB").status_code == 400


def test_deleting_an_authenticator_is_audited_and_takes_the_recovery_codes(boss, alice, app_page):
    boss.submit(f"{app_page}/delete/", post="yes")
    assert audit_log() == [("Deleted an authenticator", alice.player)]
    assert not Authenticator.objects.exists()


def test_deleting_authenticators_from_their_list_is_audited(boss, alice, app_page):
    chosen = list(Authenticator.objects.values_list("pk", flat=True))
    boss.submit(
        "/admin/mfa/authenticator/", action="delete_selected", _selected_action=chosen, post="yes"
    )
    assert set(audit_log()) == {("Deleted an authenticator", alice.player)}


def test_changes_to_an_address_are_audited_without_the_address(boss, alice):
    pages = "/admin/account/emailaddress/"
    boss.submit(f"{pages}add/", user=alice.player.pk, email="alice@example.com")
    address = alice.player.emailaddress_set.get()
    boss.submit(pages, action="make_verified", _selected_action=address.pk)
    boss.submit(f"{pages}{address.pk}/change/")
    boss.submit(f"{pages}{address.pk}/delete/", post="yes")
    actions = ["Added an e-mail", "Verified an e-mail", "Changed an e-mail", "Deleted an e-mail"]
    assert audit_log() == [(action, alice.player) for action in actions]
    assert "example.com" not in str([*AuditRecord.objects.values(), *LogEntry.objects.values()])


def test_changes_to_a_group_are_audited_and_its_members_leave_the_staff_with_it(boss):
    staff("mona", MODERATORS)
    page = f"/admin/auth/group/{Group.objects.get(name=MODERATORS).pk}"
    boss.submit("/admin/auth/group/add/", name="Hosts")
    boss.submit(f"{page}/change/", name="Referees")
    boss.submit(f"{page}/delete/", post="yes")
    actions = [action for action, _ in audit_log()]
    assert actions == ["Added a group", "Changed a group", "Deleted a group"]
    assert not Player.objects.get(username="mona").is_staff


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("ZOË", ["Zoë"]),
        (" ZOE\u0308 ", ["Zoë"]),
        ("ΝΊΚΟΣ", ["Νίκος"]),
        ("a.B", ["a.b"]),
        (".", ["a.b"]),
        ("(\\[", []),
    ],
)
def test_a_search_ignores_case_in_any_script_and_is_no_pattern(boss, search, found):
    for name in ("Zoë", "Νίκος", "a.b"):
        Player.objects.create(username=name)
    listed = boss.client.get("/admin/accounts/player/", {"q": search}).context["cl"].result_list
    assert list(map(str, listed)) == found
