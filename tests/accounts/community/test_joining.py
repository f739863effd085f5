"""Signing up to a members' site."""

import re

import pytest
from django.core import mail

from accounts.community.models import Invitation
from accounts.models import Player
from tests.accounts.community.test_members_only import is_in, stranger
from tests.callers import Caller
from tests.organising import invitation, set_site, tens
from tests.pages import text_of


@pytest.fixture
def acme(olga):
    set_site(olga, "access", members_only=True, domains="acme.example")


def verify(caller):
    caller.submit(re.search(r"/accounts/confirm\S+", mail.outbox[-1].body)[0])
    return text_of(caller.client.get("/leaderboard/", follow=True).text)


def test_a_stranger_sees_the_same_whether_a_name_is_taken_withdrawn_or_free(acme, boss):
    boss.do(Caller("rude").player, "rename", name="polite")
    seen = set()
    for name in ("olga", "rude", "anne"):
        caller = stranger()
        reply = caller.sign_up(name, email=f"{name}@acme.example")
        page = text_of(caller.client.get(reply.url, follow=True).text) + mail.outbox[-1].subject
        seen.add(re.sub(rf"{name}(-\d+)?", "NAME", page))
    [page] = seen
    assert "NAME will then be yours, if it is free" in page


def test_an_applicant_logs_in_by_the_name_that_they_asked_for_and_gets_it_once_verified(acme):
    stranger().sign_up("Oma Käthe", email="oma@acme.example")
    laptop, phone = stranger(), stranger()
    assert phone.log_in("Oma Käthe", "a wrong guess").status_code == 200
    assert laptop.log_in("oma@acme.example").status_code == 302
    assert phone.log_in("oma Käthe").status_code == 302
    assert "Playing as Oma Käthe Profile" in verify(phone)
    assert is_in(laptop)


def test_an_applicant_whose_name_is_taken_is_told_once_verified_and_keeps_nobody_out(acme):
    newcomer = stranger()
    twin = {"username": "olga", "password1": "another secret", "password2": "another secret"}
    newcomer.submit("/accounts/signup/", email="olga2@acme.example", **twin)
    herself = stranger()
    herself.log_in("olga")
    assert is_in(herself)
    assert re.search(r"The name olga is not free, so you are olga-\d+", verify(newcomer))


@pytest.mark.parametrize("way", ["invitation", "admin"])
def test_every_way_in_brings_the_name(acme, olga, way):
    ann = stranger()
    ann.sign_up("ann", email="ann@acme.example")
    ann.client.get(invitation()) if way == "invitation" else olga.do(Player.objects.last(), "admit")
    assert (str(Player.objects.last()), is_in(ann)) == ("ann", True)


def test_someone_who_is_invited_is_told_at_once_that_a_name_is_taken(acme):
    invited = stranger()
    invited.client.get(invitation())
    assert "That name is taken" in invited.sign_up("olga").text


@pytest.mark.parametrize("listed", ["Müller.example", "xn--mller-kva.example"])
@pytest.mark.parametrize("sent", ["müller.example", "xn--mller-kva.example"])
def test_both_spellings_of_a_domain_are_one(olga, listed, sent):
    set_site(olga, "access", members_only=True, domains=listed)
    erika = stranger()
    erika.sign_up("erika", email=f"erika@{sent}")
    assert mail.outbox[-1].to == ["erika@xn--mller-kva.example"]
    assert "Playing as erika Profile" in verify(erika)
    assert stranger().log_in(f"Erika@{listed}").status_code == 302


@pytest.mark.parametrize("domains", ["", "acme.example"])
@pytest.mark.parametrize("cause", ["has expired", "been withdrawn", "as it allows"])
def test_an_invitation_that_runs_out_during_sign_up_is_said_to_have(olga, clock, domains, cause):
    set_site(olga, "access", members_only=True, domains=domains)
    late = stranger()
    late.client.get(invitation("--uses", "1"))
    changes = {
        "has expired": {"expires_at": clock.now},
        "been withdrawn": {"revoked_at": clock.now},
        "as it allows": {"uses": 1},
    }
    Invitation.objects.update(**changes[cause])
    assert cause in late.sign_up("late").text


def test_an_invitation_that_only_this_computer_can_open_says_so(olga, capsys):
    tens("invite")
    assert "only on this computer" in capsys.readouterr().err
    page = f"/admin/community/invitation/{Invitation.objects.get().pk}/change/"
    assert "only on this computer" not in olga.page(page)
    assert "only on this computer" in olga.client.get(page, headers={"Host": "127.0.0.1:8000"}).text
