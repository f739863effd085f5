import json
import re
from functools import partial
from urllib.parse import quote

import pytest
from django.core import mail
from django.urls import resolve

from accounts.community import selectors
from accounts.community.models import Invitation
from accounts.models import Player
from tests.callers import Caller, at_once, error_of
from tests.organising import invitation, set_site, tens
from tests.pages import text_of
from tests.racing import Room
from tests.routes import PARAMETER, routes

# Written out again, so that opening a route takes a change here too.
OPEN_PATHS = re.compile(
    r"/(healthz|readyz|metrics|privacy/|sw.js|manifest.webmanifest|words/.*|site/.*|join/.*"
    r"|accounts/(login|logout|signup|inactive|2fa/authenticate)/"
    r"|accounts/(passkeys/(challenge|log-in)/|new-password/.+)"
    r"|api/v1/me/language/"
    r"|accounts/(password/reset/.*|confirm-email/.+|3rdparty/(signup|login/.*)/)"
    r"|accounts/(google|microsoft|github|oidc/\w+)/login/(callback/)?)"
)
OWN_DATA = ("/api/v1/me/export/", "/accounts/data/", "/accounts/delete/")


def stranger():
    caller = Caller()
    caller.page("/accounts/login/")
    return caller


def is_in(caller):
    return caller.get("challenges/today/").status_code == 200


@pytest.mark.slow
@pytest.mark.storeless
def test_a_stranger_gets_nothing_from_any_route(alice, guest, clock):
    game, league = alice.win(clock), alice.post("leagues/", {"name": "Ours"}).json()
    room = Room.open(clock, alice, guest)
    tens("site", "--access", "members")
    values = {"day": "2027-01-01", "variant": "tens", "period": "week", "name": "alice"}
    values |= {"secret": league["invitation"], "app_label": "games"}
    checked = 0
    for caller in (stranger(), guest):
        for route in routes():
            id_ = room.id if "races/" in route else game["id"]
            known = values | {"id": id_ if "uuid:id" in route else 1}
            known |= {"pk": id_} if "uuid:pk" in route else {}
            path = "/" + PARAMETER.sub(
                lambda m, known=known: str(known.get(m[1] or m[2], 1)), route
            )
            assert resolve(path)
            if caller is guest and path in OWN_DATA:
                assert caller.client.get(path).status_code == 200
                continue
            for response in (caller.client.get(path), caller.submit(path)):
                checked += 1
                if OPEN_PATHS.fullmatch(path):
                    assert "alice" not in text_of(response.content.decode(errors="replace")), path
                elif path.startswith("/api/"):
                    assert error_of(response) == (403, "members_only"), path
                else:
                    assert response.url.startswith("/accounts/login/?next="), path
    assert checked > 800
    assert is_in(alice)


def test_an_invited_guest_signs_up_with_their_games_and_nobody_else_can(guest, clock):
    game = guest.win(clock)
    tens("site", "--access", "members")
    assert "By invitation" in guest.sign_up("early").text
    assert guest.client.get(invitation()).url == "/accounts/signup/"
    guest.sign_up("newcomer")
    assert guest.get(f"sessions/{game['id']}/").json()["status"] == "won"
    assert list(Player.objects.values_list("username", flat=True)) == ["newcomer"]


def test_an_invitation_expires_runs_out_and_is_revoked(olga, clock):
    tens("site", "--access", "members")
    short, single, revoked = invitation("--days", "1"), invitation("--uses", "1"), invitation()
    waiting = stranger()
    waiting.client.get(revoked)
    olga.do(Invitation.objects.last(), "revoke")
    first = stranger()
    first.client.get(single)
    first.sign_up("first")
    clock.advance(days=1)

    assert is_in(first)
    assert "By invitation" in waiting.sign_up("late").text
    causes = {short: "expired", single: "as it allows", revoked: "withdrawn", "/join/x/": "incomp"}
    for link, cause in causes.items():
        assert cause in stranger().client.get(link).text


@pytest.mark.django_db(transaction=True)
def test_of_three_who_want_an_invitations_last_use_one_gets_it(daily):
    tens("site", "--access", "members")
    link, callers = invitation("--uses", "1"), [stranger() for _ in range(3)]
    for caller in callers:
        caller.client.get(link)
    at_once(*(partial(caller.sign_up, f"name{n}") for n, caller in enumerate(callers)))
    assert Player.objects.count() == 1


def test_an_address_at_the_domain_lets_one_in_once_it_is_verified(olga):
    set_site(olga, "access", members_only=True, domains=" @Acme.example; boss@acme.test ")
    assert selectors.site().domains == ["acme.example", "acme.test"]
    newcomer = stranger()
    for address in ("", "eve@evilacme.example", "eve@acme.example.org"):
        assert "taken" not in newcomer.sign_up("olga", email=address).text
    newcomer.sign_up("ann", email="Ann@ACME.example")
    assert not is_in(newcomer)
    assert "One step left" in newcomer.client.get("/leaderboard/", follow=True).text

    link = re.search(r"/accounts/confirm\S+", mail.outbox[-1].body)[0]
    assert stranger().submit(link).url == f"/accounts/login/?next={quote(link)}"
    assert olga.submit(link).status_code == 409
    assert not is_in(newcomer)
    newcomer.submit(link)
    assert is_in(newcomer)


def test_removal_ends_logins_and_tokens_and_only_an_organiser_can_undo_it(olga, alice, clock):
    alice.win(clock)
    token = alice.post("me/tokens/", {"name": "Wall"}).json()["token"]
    alice.player.emailaddress_set.create(email="alice@acme.example", verified=True)
    set_site(olga, "access", members_only=True, domains="acme.example")
    olga.do(alice.player, "remove")

    assert not is_in(alice)
    assert (
        stranger().get("ladder/", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    )
    assert selectors.shut_out({alice.player.pk, olga.player.pk, None}) == {alice.player.pk, None}
    again = stranger()
    again.log_in("alice")
    assert "no longer a member" in again.client.get(invitation(), follow=True).text
    assert json.loads(again.get("me/export/").getvalue())["player"]["membership"] == "removed"
    assert olga.standings() == [(1, "alice")]

    olga.do(alice.player, "admit")
    assert is_in(again)
    assert "your own account" in olga.do(olga.player, "remove").text


def test_a_members_pass_fetches_only_the_offline_pages_and_only_while_they_are_one(olga, alice):
    tens("site", "--access", "members")
    release = json.loads(re.search(r"= (.*);", alice.page("/sw.js"))[1])
    headers, browser = {"X-Offline-Copy": release["pass"]}, stranger().client
    assert {browser.get(page, headers=headers).status_code for page in release["pages"]} == {200}
    assert browser.get("/leaderboard/", headers=headers).status_code == 302
    assert browser.get("/play/", headers={"X-Offline-Copy": "open"}).status_code == 302
    olga.do(alice.player, "remove")
    assert browser.get("/play/", headers=headers).status_code == 302


def test_a_removed_owners_league_passes_on_and_they_see_no_notice(olga, alice, bob):
    league = alice.post("leagues/", {"name": "Ours"}).json()
    bob.post("leagues/join/", league)
    tens("site", "--access", "members")
    set_site(olga, "notice", notice="Cake", notice_until="2027-01-02")
    olga.do(alice.player, "remove")
    assert bob.player.owned_leagues.exists()
    assert "Cake" not in Caller("alice").page("/accounts/members-only/")
