"""Every route, tried as every kind of caller. A new route fails here until it is listed."""

import re
from fnmatch import fnmatchcase
from itertools import groupby
from uuid import uuid4

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.community.models import Destination, Invitation, Provider
from accounts.models import AuditRecord, Player
from core.outbox.models import Mail
from games.fair_play.models import Review
from games.models import DailySwitch
from leaderboards.models import Entry, Season
from leaderboards.roles import EDITORS, MODERATORS
from tests.boards import DECK
from tests.callers import Caller, staff
from tests.hosting import Hall
from tests.organising import Cup
from tests.racing import Room
from tests.routes import PARAMETER, routes

pytestmark = [pytest.mark.storeless, pytest.mark.slow]

ANYONE = (200,) * 6
ACCOUNTS = (302, 302, 200, 200, 200, 200)
STRANGERS = (200, 200, 302, 302, 302, 302)
REDIRECTS = (302,) * 6
OWNER = (404, 404, 200, 404, 404, 404)
OWNER_AFTER_LOG_IN = (302, 302, 200, 404, 404, 404)
# A league's tournament is for its members, and for staff who run tournaments.
ORGANISER = (302, 302, 200, 404, 200, 404)
HOST = (403, 403, 200, 403, 403, 403)
HOSTED_ROUTE = re.compile(r"rooms/|api/v1/races/.*/(settings|rename|admit|end|close|team)/")
STAFF = (302, 302, 302, 302, 200, 200)
MODERATOR = (302, 302, 302, 302, 200, 403)
EDITOR = (302, 302, 302, 302, 403, 200)
SUPERUSER = (302, 302, 302, 302, 403, 403)


def owner_gets(status):
    return (404, 404, status, 404, 404, 404)


# The status for a visitor, a guest, the owner, another player, a moderator and an editor.
# A parameter is written as {}, and the first row that matches counts.
TABLE = {
    "": ANYONE,
    "daily/{}/": ANYONE,
    "play/": ANYONE,
    "games/": ANYONE,
    "play/{}/": ANYONE,
    "rules/": ANYONE,
    "rules/{}/": ANYONE,
    "learn/": ANYONE,
    "puzzles/*": ANYONE,
    "sprint/*": ANYONE,
    "leaderboard/": ANYONE,
    "leaderboard/{}/{}/": ANYONE,
    "seasons/{}/{}/{}/": ANYONE,
    "players/{}/": ANYONE,
    "players/{}/{}/": ANYONE,
    "fairness/": ANYONE,
    "fairness/{}/{}/": ANYONE,
    "statistics/": ANYONE,
    "statistics/{}/": ANYONE,
    "archive/": ANYONE,
    "archive/{}/": ANYONE,
    "privacy/": ANYONE,
    "offline/": ANYONE,
    "sw.js": ANYONE,
    "words/{}.js": ANYONE,
    "api/v1/me/language/": ANYONE,
    "manifest.webmanifest": ANYONE,
    "healthz": ANYONE,
    "readyz": ANYONE,
    "metrics": (404,) * 6,
    "leagues/": ANYONE,
    "leagues/join/{}/": (200, 200, 302, 200, 200, 200),
    "leagues/{}/": OWNER_AFTER_LOG_IN,
    "leagues/{}/{}/{}/{}/": OWNER_AFTER_LOG_IN,
    "POST leagues/{}/manage/": owner_gets(302),
    "results/{}/": ANYONE,
    "results/{}/preview.png": ANYONE,
    "results/{}/review/": OWNER_AFTER_LOG_IN,
    "results/{}/replay/": OWNER,
    # Not even for its owner, since this game has a talon.
    "results/{}/retry/": (302, 302, 404, 404, 404, 404),
    "POST results/{}/report/": (403, 302, 409, 302, 302, 302),
    "results/{}/evidence/": (302, 302, 404, 404, 200, 404),
    "POST results/{}/evidence/look/": (302, 302, 404, 404, 302, 404),
    "results/{}/outlook/": OWNER,
    "results/{}/friends/": OWNER,
    "news/": ANYONE,
    "coaching/*": ANYONE,
    "reminders/*": ANYONE,
    "POST leagues/{}/race/{}/": owner_gets(302),
    "races/": ANYONE,
    "races/ladder/": ANYONE,
    "races/{}/": ANYONE,
    "races/{}/new/{}/": ANYONE,
    "races/{}/qr.svg": ANYONE,
    "races/{}/result/": ANYONE,
    "POST races/{}/report/": REDIRECTS,
    "go/": ANYONE,
    "go/{}*": (404,) * 6,
    "POST rooms/new/{}/": REDIRECTS,
    "rooms/{}/screen/": (302, 302, 200, 302, 302, 302),
    "rooms/{}/*": ANYONE,
    "tournaments/": ANYONE,
    "tournaments/new/": (302, 302, 200, 403, 200, 403),
    "POST tournaments/{}/enter/": (302, 302, 302, 404, 409, 404),
    "POST tournaments/{}/decide/": (302, 302, 404, 404, 404, 404),
    "tournaments/{}/*": ORGANISER,
    "rounds/{}/": (302, 302, 200, 404, 302, 404),
    "fairness/games/{}/": (404,) * 6,
    "join/{}/": (404,) * 6,
    "site/{}/colours.css": ANYONE,
    "site/{}/{}.png": (404,) * 6,
    "api/v1/tournaments/": ANYONE,
    "api/v1/tournaments/{}/": (404, 404, 200, 404, 200, 404),
    "POST api/v1/tournaments/{}/enter/": (404, 404, 204, 404, 409, 404),
    "api/v1/rounds/{}/": (404, 404, 200, 404, 200, 404),
    "POST api/v1/rounds/{}/start/": (404, 404, 200, 404, 409, 404),
    "POST api/v1/me/tokens/": (403, 403, 201, 201, 201, 201),
    "DELETE api/v1/me/tokens/{}/": (403, 403, 204, 204, 204, 204),
    "api/schema/": ANYONE,
    "api/docs/": ANYONE,
    "POST api/v1/sessions/": (201,) * 6,
    "api/v1/sessions/{}/": OWNER,
    "POST api/v1/sessions/{}/moves/": owner_gets(409),
    "POST api/v1/practice/": (201,) * 6,
    "api/v1/challenges/today/": ANYONE,
    "api/v1/challenges/{}/{}/": ANYONE,
    "api/v1/challenges/{}/{}/leaderboard/": ANYONE,
    "api/v1/challenges/{}/{}/ghosts/": ANYONE,
    "api/v1/seasons/{}/{}/{}/": ANYONE,
    "api/v1/players/{}/": ANYONE,
    "api/v1/me/daily/{}/": ANYONE,
    "api/v1/me/sprint/{}/": ANYONE,
    "api/v1/sprints/{}/leaderboard/": ANYONE,
    "api/v1/leagues/{}/sprints/{}/leaderboard/": OWNER,
    "api/v1/me/statistics/": ANYONE,
    "api/v1/me/export/": ANYONE,
    "api/v1/results/{}/": ANYONE,
    "api/v1/results/{}/replay/": OWNER,
    "api/v1/results/{}/review/": OWNER,
    "POST api/v1/results/{}/report/": (403, 204, 409, 204, 204, 204),
    "POST api/v1/races/": (201,) * 6,
    "api/v1/races/{}/": ANYONE,
    "api/v1/races/{}/events/": ANYONE,
    "api/v1/races/{}/ratings/": ANYONE,
    "api/v1/races/{}/recording/": (403, 200, 200, 200, 200, 200),
    "POST api/v1/races/{}/join/": ANYONE,
    "POST api/v1/races/{}/leave/": ANYONE,
    "POST api/v1/races/{}/step-out/": ANYONE,
    "POST api/v1/races/{}/start/": (403, 200, 200, 403, 403, 403),
    "POST api/v1/races/{}/rematch/": (409,) * 6,
    "POST api/v1/races/{}/remove/": (403, 403, 409, 403, 403, 403),
    "POST api/v1/races/{}/rated/": (403, 403, 200, 403, 403, 403),
    "POST api/v1/races/{}/report/": (403, 409, 409, 409, 409, 409),
    "POST api/v1/races/{}/settings/": HOST,
    "POST api/v1/races/{}/rename/": HOST,
    "POST api/v1/races/{}/admit/": HOST,
    "POST api/v1/races/{}/end/": HOST,
    "POST api/v1/races/{}/close/": HOST,
    "POST api/v1/races/{}/team/": (403, 403, 400, 403, 403, 403),
    "api/v1/me/progress/": ANYONE,
    "api/v1/solves/": ANYONE,
    "api/v1/me/records/{}/": ANYONE,
    "api/v1/me/reminders/": ANYONE,
    "POST api/v1/drills/": (201,) * 6,
    "api/v1/ladder/": ANYONE,
    "api/v1/players/{}/races/": ANYONE,
    "POST api/v1/leagues/": (403, 403, 201, 201, 201, 201),
    "POST api/v1/leagues/join/": (403, 403, 200, 200, 200, 200),
    "api/v1/leagues/{}/": OWNER,
    "DELETE api/v1/leagues/{}/invitation/": OWNER,
    "DELETE api/v1/leagues/{}/members/{}/": owner_gets(204),
    "POST api/v1/leagues/{}/owner/": OWNER,
    "api/v1/leagues/{}/challenges/{}/{}/leaderboard/": OWNER,
    "api/v1/leagues/{}/seasons/{}/{}/{}/": OWNER,
    "accounts/": ACCOUNTS,
    "accounts/data/": (302, 200, 200, 200, 200, 200),
    "accounts/log-in-again/": REDIRECTS,
    "accounts/delete/": (200, 200, 302, 302, 302, 302),
    "POST accounts/logout/everywhere/": REDIRECTS,
    "accounts/login/": STRANGERS,
    "accounts/signup/": STRANGERS,
    "accounts/logout/": ACCOUNTS,
    "accounts/inactive/": ANYONE,
    "accounts/reauthenticate/": ACCOUNTS,
    "accounts/email/": ACCOUNTS,
    "accounts/confirm-email/*": ANYONE,
    "accounts/password/change/": ACCOUNTS,
    "accounts/password/set/": REDIRECTS,
    "accounts/password/reset/*": ANYONE,
    "accounts/*/code/*": REDIRECTS,
    "accounts/passkeys/": ACCOUNTS,
    "POST accounts/passkeys/*challenge/": ANYONE,
    "POST accounts/passkeys/log-in/": REDIRECTS,
    "accounts/passkeys/*": REDIRECTS,
    "accounts/new-password/{}/{}/": ANYONE,
    "accounts/tokens/": ACCOUNTS,
    "POST accounts/tokens/{}/revoke/": REDIRECTS,
    "accounts/members-only/": REDIRECTS,
    "accounts/3rdparty/": ACCOUNTS,
    "accounts/3rdparty/login/cancelled/": ANYONE,
    "accounts/3rdparty/login/error/": (401,) * 6,
    "accounts/3rdparty/signup/": REDIRECTS,
    "accounts/social/*": (301,) * 6,
    # No provider is set up.
    "accounts/*/login/*": (404,) * 6,
    "POST accounts/oidc/{}/logout/": (404,) * 6,
    "accounts/oidc/{}/logout/callback/": REDIRECTS,
    "POST accounts/oidc/{}/logout/backchannel/": (400,) * 6,
    "accounts/2fa/": ACCOUNTS,
    "accounts/2fa/totp/deactivate/": (302, 302, 404, 404, 404, 404),
    "accounts/2fa/recovery-codes/": (302, 302, 404, 404, 404, 404),
    "accounts/2fa/recovery-codes/download/": (302, 302, 404, 404, 404, 404),
    "accounts/2fa/*": REDIRECTS,
    "admin/": STAFF,
    "admin/login/": (302, 302, 403, 403, 302, 302),
    "POST admin/logout/": STAFF,
    "admin/password_change/*": STAFF,
    "admin/jsi18n/": STAFF,
    "admin/autocomplete/": SUPERUSER,
    "admin/r/{}/{}/": (302, 302, 302, 302, 404, 404),
    "admin/{}/": STAFF,
    "admin/{}": (302, 302, 302, 302, 404, 404),
    "admin/events/tournament/add/": (302, 302, 302, 302, 302, 403),
    "admin/events/tournament/{}/change/": (302, 302, 302, 302, 302, 403),
    "admin/community/provider/{}/do/{}/ *": (302, 302, 302, 302, 404, 404),
    "admin/community/*/{}/do/{}/ *": SUPERUSER,
    "admin/*/add/": SUPERUSER,
    "admin/*/delete/": SUPERUSER,
    "admin/*/*/{}/do/{}/ ban": MODERATOR,
    "admin/*/*/{}/do/{}/ cancel": MODERATOR,
    "admin/*/*/{}/do/{}/ preview": EDITOR,
    "admin/*/*/{}/do/{}/ off": EDITOR,
    "admin/*/*/{}/do/{}/ retry": SUPERUSER,
    "admin/*/*/{}/do/{}/ recompute": STAFF,
    "admin/*/*/{}/": REDIRECTS,
    "admin/accounts/auditrecord/*": STAFF,
    "admin/accounts/player/*": MODERATOR,
    "admin/games/challenge/*": STAFF,
    "admin/games/dailyswitch/*": EDITOR,
    "admin/races/*": MODERATOR,
    "admin/leaderboards/entry/*/change/": (302, 302, 302, 302, 302, 403),
    "admin/leaderboards/entry/*": MODERATOR,
    "admin/fair_play/review/*/change/": (302, 302, 302, 302, 302, 403),
    "admin/fair_play/*": MODERATOR,
    "admin/leaderboards/tally/*": STAFF,
    "admin/leaderboards/season/*": STAFF,
    "admin/events/*": MODERATOR,
    "admin/community/*": SUPERUSER,
    "admin/figures/*": SUPERUSER,
    "admin/auth/group/*": SUPERUSER,
    "admin/outbox/mail/": SUPERUSER,
    "admin/outbox/mail/*": SUPERUSER,
    "admin/account/emailaddress/": SUPERUSER,
    "admin/mfa/authenticator/": SUPERUSER,
    "admin/account/emailaddress/*": SUPERUSER,
    "admin/mfa/authenticator/*": SUPERUSER,
}
OPERATIONS = {
    "player": "ban",
    "challenge": "preview",
    "dailyswitch": "off",
    "mail": "retry",
    "race": "cancel",
    "site": "identity",
    "invitation": "revoke",
    "destination": "test",
}
UPLOAD = {"id": str(uuid4()), "deck": DECK, "moves": ["resign"], "times_ms": [1000]}


def row_for(route, operation):
    shape = PARAMETER.sub("{}", route) + (f" {operation}" if "/do/" in route else "")
    for key, statuses in TABLE.items():
        method, pattern = re.fullmatch(r"(?:([A-Z]+) )?(.*)", key).groups("GET")
        if fnmatchcase(shape, pattern):
            return method, statuses
    pytest.fail(f"{shape} is not in the table")


def test_every_route_answers_each_caller_as_the_table_says(daily, clock):
    owner, guest = Caller("owner"), Caller()
    guest.start()
    callers = [
        Caller(),
        guest,
        owner,
        Caller("other"),
        staff("mona", MODERATORS),
        staff("ed1", EDITORS),
    ]
    session, league = owner.win(clock), owner.post("leagues/", {"name": "Ours"}).json()
    Room.running(clock, owner, guest).finish(owner, guest).settle()
    lobby = Room.open(clock, owner, guest)
    hall = Hall.open(clock, owner)
    hall.do(owner, "join")
    cup = Cup(clock, owner, league=league["id"]).among(owner).play(1, owner=30)
    keys = {
        "site": 1,
        "tournament": cup.id,
        "invitation": Invitation.objects.create(made_at=clock.now).pk,
        "destination": Destination.objects.create(added_at=clock.now).pk,
        "provider": Provider.objects.create(provider="none").pk,
        "race": lobby.id,
        "review": Review.objects.create(session_id=session["id"]).pk,
        "player": owner.player.pk,
        "entry": Entry.objects.get().pk,
        "dailyswitch": DailySwitch.objects.first().pk,
        "season": Season.objects.create(variant="tens", period="week", start=daily.date).pk,
        "mail": Mail.objects.create(queued_at=timezone.now()).pk,
        "auditrecord": AuditRecord.objects.create(action="banned").pk,
        "group": callers[-1].player.groups.get().pk,
        "emailaddress": owner.player.emailaddress_set.create(email="owner@example.com").pk,
        "authenticator": Player.objects.create(username="careful")
        .authenticator_set.create(type="totp", data={})
        .pk,
    }
    body = {"variant": "tens", "version": 0, "moves": ["hint"], "reason": "Why", "player": "owner"}
    body |= {"action": "revoke", "name": "Theirs", "invitation": league["invitation"]}
    body |= {"rated": True, "team": "Red", "pattern": "37"}

    ids, wrong = {"leagues": league["id"], "races": lobby.id, "tournaments": cup.id}, []
    ids |= {"rounds": cup.round(1).id, "tokens": 1, "passkeys": 1, "new-password": 1}
    for route, _ in groupby(routes()):
        model = [*route.split("/"), "", ""][2]
        operation, pk = OPERATIONS.get(model, "recompute"), keys.get(model, daily.pk)
        values = {"day": daily.date, "variant": "tens", "period": "week", "name": "owner"}
        values |= {
            "id": next((ids[kind] for kind in ids if kind in route), session["id"]),
            "way": "room",
            "pattern": "37",
            "slug": operation,
            "pk": pk,
        }
        values |= {"secret": league["invitation"], "object_id": pk, "app_label": "games"}
        values |= {"id": hall.id} if HOSTED_ROUTE.match(route) else {}
        path = "/" + PARAMETER.sub(lambda m, values=values: str(values.get(m[1] or m[2], 0)), route)
        method, wanted = row_for(route, operation)
        sent = body | UPLOAD if "practice" in route or "drills" in route else body
        if (found := tuple(status(caller, method, path, sent) for caller in callers)) != wanted:
            wrong.append((method, route, found))
    assert wrong == []


def status(caller, method, path, body):
    """Leaves the database and the caller's cookies as they were."""
    cookies = caller.client.cookies.output(header="", sep=";")
    options = {"headers": caller.csrf} | ({} if method == "GET" else {"data": body})
    if method != "GET" and path.startswith("/api/"):
        options["content_type"] = "application/json"
    with transaction.atomic():
        response = getattr(caller.client, method.lower())(path, **options)
        transaction.set_rollback(True)
    caller.client.cookies.load(cookies)
    return response.status_code
