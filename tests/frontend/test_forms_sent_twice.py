"""Follows the links of the site and the admin, and sends every form that it finds twice.

A new form is found by itself. It fails here until ANSWERS can fill it in, or, if no link leads to
it, until one of the walks below goes there.
"""

import re
import time
from copy import deepcopy
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailConfirmationHMAC
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.core import mail
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import RequestFactory
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone

from accounts.community import selectors as community
from accounts.community.models import Destination, Invitation, Provider, Site
from accounts.models import PasswordLink, Player
from core.outbox.models import Mail
from games.models import Challenge, DailySwitch
from games.races.models import Race
from leaderboards.models import Season
from tests.boards import first_seed
from tests.callers import PASSWORD, Caller, ban
from tests.html_forms import Page
from tests.organising import Cup
from tests.racing import Room

pytestmark = [pytest.mark.storeless, pytest.mark.slow]

ROOT = Path(__file__).parents[2]
LOGO = ROOT / "frontend/static/tens/icon-192.png"
APP_SECRET = "JBSWY3DPEHPK3PXP"
# What to type, by the field's name. A field that is not here keeps the value that it came with.
ANSWERS = {
    **dict.fromkeys(["password", "oldpassword"], PASSWORD),
    **dict.fromkeys(["password1", "password2"], "a new secret"),
    **dict.fromkeys(["name", "username", "title", "reason"], "Something"),
    "login": "owner",
    "new_address": "https://discord.com/api/webhooks/1234567890/secretsecret",
    **dict.fromkeys(["client_id", "new_secret"], "something"),
    "provider": "google",
    "verdict": "disqualified",
    "email": "member@example.com",
    "seed": first_seed("tens", winnable=True),
}


class Walk:
    def __init__(self):
        self.templates, self.sent, self.faults = set(), set(), []

    def follow_links(self, caller, *starts, answers=None):
        """Visits each start, and one more page of each kind that can be reached from them."""
        queue, kinds = list(starts), set(map(kind_of, starts))
        while queue:
            for link in self.visit(caller, queue.pop(0), answers):
                if (kind := kind_of(link)) and kind not in kinds:
                    kinds.add(kind)
                    queue.append(link)

    def visit(self, caller, path, answers=None):
        response = caller.client.get(path, follow=True)
        if "text/html" not in response["Content-Type"]:
            return []
        self.templates |= {Path(each.origin.name) for each in response.templates}
        here = response.redirect_chain[-1][0] if response.redirect_chain else path
        page = Page(here, response.text)
        known = ANSWERS | {"code": app_code(caller)} | (answers or {})
        for form in page.forms:
            typed = {name: known[name] for name in form.visible & known.keys()}
            for button in form.buttons:
                self.try_form(caller, form.action, form.filled(**typed, **button), button)
        return page.links

    def try_form(self, caller, action, fields, button):
        """Leaves the database and the caller's cookies as they were."""
        self.sent.add(kind_of(action))
        cookies = deepcopy(caller.client.cookies)
        with transaction.atomic():
            if fault := fault_in_repeating(caller.client, action, fields):
                self.faults.append(f"{action} {button}: {fault}")
            transaction.set_rollback(True)
        caller.client.cookies = cookies
        cache.clear()
        community.remember(None)


def post(client, action, fields, **options):
    """A file is opened afresh for each post."""
    files = {"file": SimpleUploadedFile("logo.png", LOGO.read_bytes())} if "file" in fields else {}
    return client.post(action, fields | files, **options)


def fault_in_repeating(client, action, fields):
    before = deepcopy(client.cookies)
    first = post(client, action, fields)
    if first.status_code != 302:
        return f"the first post ended in {first.status_code}, not in a redirect"
    effect, after = everything_stored(), deepcopy(client.cookies)

    for reply, cookies in {"dropped": before, "received": after}.items():
        client.cookies = deepcopy(cookies)
        second = post(client, action, fields)
        if (second.get("Location"), client.cookies) != (first.url, after):
            return f"with the first reply {reply}, the second ended otherwise"
    if everything_stored() != effect:
        return "the second post had an effect"

    # As from another tab, whose post has a token of its own and so no receipt.
    token = {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    status = post(client, action, fields | token, follow=True).status_code
    return None if status == 200 else f"from a second tab it ended in {status}"


def everything_stored():
    rows = []
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            cursor.execute(f'SELECT * FROM "{model._meta.db_table}"')
            rows.append(cursor.fetchall())
    return rows, len(mail.outbox)


def kind_of(link):
    """The view that answers a link, with the operation's name if it is one of the admin's."""
    address = urlsplit(link)
    if address.scheme or address.path.startswith("/api/"):
        return None
    try:
        match = resolve(address.path)
    except Resolver404:
        return None
    return match.view_name, match.kwargs.get("slug")


def app_code(caller):
    secret = caller.client.session.get(totp.SECRET_SESSION_KEY, APP_SECRET)
    return totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))


def admin_page(record):
    return reverse(
        f"admin:{record._meta.app_label}_{record._meta.model_name}_change", args=[record.pk]
    )


def with_password_confirmed(caller):
    caller.submit("/accounts/reauthenticate/", password=PASSWORD)
    return caller


def with_app(name):
    caller = with_password_confirmed(Caller(name))
    totp.TOTP.activate(caller.player, APP_SECRET)
    RecoveryCodes.activate(caller.player)
    return caller


def walk_as_players(walk, clock):
    owner, member = with_password_confirmed(Caller("owner")), Caller("member")
    league = owner.post("leagues/", {"name": "Ours"}).json()
    member.post("leagues/join/", league)
    result = f"/results/{member.win(clock)['id']}/"
    invitation = reverse("invitation", args=[league["invitation"]])
    unverified = owner.player.emailaddress_set.create(email="owner@example.com")
    member.player.emailaddress_set.create(email="member@example.com", verified=True)

    race = Room.running(clock, owner, member).finish(member, owner).settle()

    walk.visit(owner, f"/races/{race.id}/result/")
    walk.follow_links(owner, "/", result, "/accounts/reauthenticate/")
    walk.visit(member, f"/leagues/{league['id']}/")
    walk.visit(Caller("invited"), invitation)
    careful = with_app("careful")
    walk.follow_links(careful, "/accounts/2fa/", "/accounts/2fa/reauthenticate/")
    careful.player.authenticator_set.create(type="webauthn", data={"name": "Phone"})
    walk.visit(careful, "/accounts/passkeys/")
    newcomer = Caller("passwordless")
    (player := newcomer.player).set_unusable_password()
    player.save()
    newcomer.client.force_login(player)
    walk.visit(newcomer, "/accounts/password/set/")

    guest = Caller()
    guest.start()
    walk.follow_links(guest, "/", invitation)
    walk.visit(
        guest, reverse("account_confirm_email", args=[EmailConfirmationHMAC(unverified).key])
    )
    guest.submit("/accounts/password/reset/", email="member@example.com")
    walk.visit(guest, re.search(r"/accounts/\S+", mail.outbox[-1].body)[0])
    guest.log_in("careful")
    walk.visit(guest, "/accounts/2fa/authenticate/")


def walk_as_organiser(walk, boss, clock):
    owner, member = Caller("owner"), Caller("member")
    cup = Cup(clock, boss, finalists=2, name="Open").among(owner, member)
    walk.visit(owner, cup.url)
    cup.play(1, owner=30, member=40)
    cup.decide("close", cup.round(1).id)
    cup.play(2, owner=30)
    game = cup.round(2).attempts.get().session_id
    walk.visit(boss, f"/results/{game}/evidence/")
    walk.visit(owner, f"/results/{member.session['id']}/report/")
    for action in ("close", "replace", "void", "cancel"):
        walk.visit(boss, f"{cup.url}decide/?action={action}&subject={cup.round(2).id}")
    for action in ("close", "open-final", "cancel"):
        walk.visit(boss, f"{cup.url}organise/")
        cup.decide(action, cup.round(2).id)
    walk.visit(boss, "/tournaments/new/")
    boss.do(member.player, "password-link")
    link = PasswordLink.objects.get()
    walk.visit(Caller(), reverse("password-link", args=[link.pk, link.secret]))

    owner.post("me/tokens/", {"name": "Wall"})
    walk.visit(owner, "/accounts/tokens/")
    app = Provider.objects.create(provider="github", name="GitHub")
    SocialAccount.objects.create(user=owner.player, provider="github", uid="1")
    walk.visit(with_password_confirmed(owner), "/accounts/3rdparty/")
    newcomer = Caller()
    provider = app.get_provider(RequestFactory().get("/"))
    session = newcomer.client.session
    login = provider.sociallogin_from_response(None, {"id": 2, "login": "newcomer"})
    session["socialaccount_sociallogin"] = login.serialize()
    session.save()
    walk.visit(newcomer, "/accounts/3rdparty/signup/")


def walk_as_superuser(walk, boss, daily):
    owner, banned = Player.objects.get(username="owner"), Caller("banned").player
    ban(banned)
    DailySwitch.objects.filter(variant="nines").update(on=False)
    Season.objects.get_or_create(variant="tens", period="week", start=daily.date)
    tomorrow = Challenge.objects.create(
        date=daily.date + timedelta(days=1), variant="tens", seed="0" * 64, difficulty=5
    )
    records = [owner, banned, tomorrow, *DailySwitch.objects.filter(variant__in=["tens", "nines"])]
    records.append(Mail.objects.create(queued_at=timezone.now(), error="Refused"))
    records.append(Race.objects.filter(cancelled_at=None).first())
    records.append(Invitation.objects.create(made_at=timezone.now()))
    records.append(Destination.objects.create(name="General", added_at=timezone.now()))
    Player.objects.filter(pk=banned.pk).update(membership="removed")
    Site.objects.update(members_only=True, logo_digest="any")
    community.remember(None)
    answers = {
        "user": owner.pk,
        "permissions": Permission.objects.first().pk,
        "action": "make_verified",
        "_selected_action": owner.emailaddress_set.get().pk,
    }
    starts = ["/admin/", *map(admin_page, records)]
    walk.follow_links(boss, *starts, answers=answers)


def test_every_form_sent_twice_has_the_effect_and_the_ending_of_once(daily, clock, settings):
    settings.RATE_LIMITS = False
    walk = Walk()
    walk_as_players(walk, clock)
    boss = Caller("boss", is_staff=True, is_superuser=True)
    walk_as_organiser(walk, boss, clock)
    walk_as_superuser(walk, boss, daily)

    templates_with_forms = {
        file
        for file in ROOT.glob("*/templates/**/*.html")
        if re.search(r'<form[^>]*method="post"', file.read_text(), re.IGNORECASE)
    }
    operations = {
        (f"admin:{pages.url_name('operation')}", operation.slug)
        for pages in admin.site._registry.values()
        for operation in getattr(pages, "operations", ())
    }
    assert not walk.faults, "\n".join(walk.faults)
    assert templates_with_forms - walk.templates == set()
    assert operations - walk.sent == set()
