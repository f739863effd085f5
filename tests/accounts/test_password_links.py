import re

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.contrib.auth.models import Group
from django.core import mail

from accounts.community import selectors as community
from accounts.community.models import Site
from accounts.models import AuditRecord, Notice, PasswordLink, Player
from accounts.services import password_links
from leaderboards.roles import MODERATORS, ORGANISERS
from tests.callers import PASSWORD, Caller, ban, staff
from tests.pages import text_of

NEW = "a new secret"
GONE = "no longer works"


@pytest.fixture
def olga(daily):
    return staff("olga", ORGANISERS)


def shown_to(caller, player):
    page = caller.page(f"/admin/accounts/player/{player.pk}/change/")
    found = re.search(r'value="http://testserver(/accounts/new-password/[^"]+)"', page)
    return found and found[1]


def link_for(maker, player, **fields):
    maker.do(player, "password-link", **fields)
    return shown_to(maker, player)


def use(link, password=NEW):
    return Caller().submit(link, password1=password, password2=password)


def has_password(player, password):
    return Player.objects.get(pk=player.pk).check_password(password)


def test_a_link_outlasts_previews_and_mistakes_and_sets_a_password_once(olga, alice):
    link = link_for(olga, alice.player)
    assert all("alice" in Caller().page(link) for _ in range(2))
    assert "too short" in use(link, "x7").text
    assert use(link).url == "/accounts/login/"
    assert GONE in use(link, "yet another one").text
    assert has_password(alice.player, NEW)
    assert shown_to(olga, alice.player) is None


def test_of_two_who_opened_it_together_one_sets_the_password(olga, alice):
    link_for(olga, alice.player)
    first, second = PasswordLink.objects.get(), PasswordLink.objects.get()
    assert [password_links.use(first, NEW), password_links.use(second, "late")] == [True, False]
    assert has_password(alice.player, NEW)


def test_it_ends_logins_and_tokens_and_leaves_the_second_factor(olga, alice):
    alice.post("me/tokens/", {"name": "Wall"})
    assert alice.player.tokens.count() == 1
    totp.TOTP.activate(alice.player, "JBSWY3DPEHPK3PXP")
    holder = Caller()
    holder.submit(link_for(olga, alice.player), password1=NEW, password2=NEW)
    assert [each.client.get("/accounts/").status_code for each in (alice, holder)] == [302, 302]
    assert alice.player.tokens.count() == 0
    assert holder.log_in("alice", NEW).url == "/accounts/2fa/authenticate/"


def test_the_player_and_the_audit_log_are_told_but_not_the_secret(olga, alice):
    alice.player.emailaddress_set.create(email="alice@example.com", verified=True)
    link = link_for(olga, alice.player)
    stored = [list(model.objects.values()) for model in (AuditRecord, Notice, PasswordLink)]
    assert link.split("/")[-2] not in f"{stored}{mail.outbox[0].body}"
    assert "olga made a link" in mail.outbox[0].body
    assert "olga made a link" in text_of(alice.page("/accounts/"))
    assert shown_to(staff("otto", ORGANISERS), alice.player) is None

    use(link)
    back = Caller()
    back.log_in("alice", NEW)
    assert "a link that olga made" in text_of(back.page("/accounts/"))
    assert "with a link from olga" in text_of(back.page("/accounts/"))
    log = AuditRecord.objects.filter(actor=olga.player, player=alice.player).order_by("pk")
    assert [each.action for each in log] == ["made_password_link", "used_password_link"]


@pytest.mark.parametrize(
    "cause", ["age", "newer", "everywhere", "password", "ban", "promoted", "demoted", "typo"]
)
def test_what_stops_a_link(olga, alice, clock, cause):
    link = link_for(olga, alice.player)
    change = {"oldpassword": PASSWORD, "password1": "her own one", "password2": "her own one"}
    {
        "age": lambda: clock.advance(hours=24),
        "newer": lambda: link_for(olga, alice.player, reason="Sent to the wrong person"),
        "everywhere": lambda: alice.submit("/accounts/logout/everywhere/"),
        "password": lambda: alice.submit("/accounts/password/change/", **change),
        "ban": lambda: (ban(alice.player), ban(alice.player, banned=False)),
        "promoted": lambda: alice.player.groups.add(Group.objects.get(name=MODERATORS)),
        "demoted": olga.player.groups.clear,
        "typo": lambda: None,
    }[cause]()
    assert GONE in use(f"{link[:-2]}/" if cause == "typo" else link).text
    assert not has_password(alice.player, NEW)


def test_only_organisers_and_superusers_make_one_and_only_for_ordinary_players(olga, alice, bob):
    boss, mona = Caller("boss", is_staff=True, is_superuser=True), staff("mona", MODERATORS)
    outsider = Player.objects.create_user("outsider")
    alice.post("leagues/join/", bob.post("leagues/", {"name": "Ours"}).json())
    for maker in (bob, mona):
        maker.do(alice.player, "password-link")
    for maker in (olga, boss):
        for player in (olga.player, boss.player, mona.player, outsider):
            assert "Only a member who" in maker.do(player, "password-link").text
    assert not PasswordLink.objects.exists()
    assert link_for(boss, alice.player)


def test_it_works_on_a_members_site(olga, alice):
    Site.objects.update(members_only=True)
    community.remember(None)
    use(link_for(olga, alice.player))
    assert has_password(alice.player, NEW)
