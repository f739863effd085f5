"""One browser's worth of cookies, talking to the site in process with CSRF checks on."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, pairwise
from secrets import token_hex

from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client

from accounts.identity import BROWSER_COOKIE
from accounts.models import Player
from accounts.services.moderation import set_banned
from games.fair_play.models import Decision
from games.models import GameSession
from games.tasks import settle_challenges
from leaderboards.tasks import refresh_rankings
from tests.boards import solution

PASSWORD = "correct horse battery"
NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD}
TODAYS_TENS = "challenges/2027-01-01/tens/"


class Caller:
    def __init__(self, name=None, **traits):
        self.client = Client(enforce_csrf_checks=True)
        self.session = None
        if name:
            self.player = Player.objects.filter(username=name).first()
            self.player = self.player or Player.objects.create_user(name, "", PASSWORD, **traits)
            self.client.force_login(self.player)
        # The cookies of a first page, which would take a sixth of the suite's time to make.
        self.client.cookies.load({"csrftoken": token_hex(16), BROWSER_COOKIE: token_hex(32)})

    @property
    def csrf(self):
        return {"X-CSRFToken": self.client.cookies["csrftoken"].value}

    def get(self, route, **options):
        return self.client.get(f"/api/v1/{route}", **options)

    def post(self, route, body=None):
        body = {} if body is None else body
        return self.client.post(f"/api/v1/{route}", body, "application/json", headers=self.csrf)

    def delete(self, route):
        return self.client.delete(f"/api/v1/{route}", headers=self.csrf)

    def page(self, path):
        response = self.client.get(path)
        assert response.status_code == 200
        return response.text

    def submit(self, path, **fields):
        return self.client.post(path, fields, headers=self.csrf)

    def do(self, record, operation, **fields):
        """Confirms one of the admin's operations."""
        admin = f"/admin/{record._meta.app_label}/{record._meta.model_name}"
        return self.submit(f"{admin}/{record.pk}/do/{operation}/", **{"reason": "Testing"} | fields)

    def judge(self, game, verdict, **fields):
        """Decides on the evidence page. `game` is a session's id, or a row that has a session."""
        page = f"/results/{getattr(game, 'session_id', game)}/evidence/"
        latest = (
            Decision.objects.filter(review=getattr(game, "session_id", game)).order_by("pk").last()
        )
        usual = {"verdict": verdict, "reason": "Testing", "seen": latest.pk if latest else 0}
        return self.submit(page, **usual | fields)

    def look_at(self, game):
        """Asks to be shown an unsettled game. Returns its evidence page."""
        return self.page(
            self.submit(f"/results/{getattr(game, 'session_id', game)}/evidence/look/").url
        )

    def sign_up(self, name, **fields):
        return self.submit("/accounts/signup/", username=name, **NEW_PASSWORD, **fields)

    def log_in(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", login=name, password=password)

    def start(self, variant="tens", **wish):
        response = self.post("sessions/", {"variant": variant} | (wish or {"daily": True}))
        assert response.status_code in (200, 201), response.text
        self.session = response.json()
        return self.session

    def send(self, *moves, version=None):
        body = {"version": self.session["version"] if version is None else version, "moves": moves}
        response = self.post(f"sessions/{self.session['id']}/moves/", body)
        if response.status_code == 200:
            self.session = response.json()
        return response

    def play(self, *moves):
        """One request for each move."""
        for move in moves:
            response = self.send(move)
            assert response.status_code == 200, response.text
        return self.session

    def solution(self):
        stored = GameSession.objects.get(pk=self.session["id"])
        return solution(stored.deck, stored.variant)

    def win(self, clock, seconds=60, variant="tens"):
        self.start(variant)
        moves = self.solution()
        # An uneven pace that adds up exactly, so that it shows no sign of a machine.
        weights = [2 + place % 3 for place in range(len(moves))]
        times = [seconds * 1000 * so_far // sum(weights) for so_far in accumulate([0, *weights])]
        for move, (before, after) in zip(moves, pairwise(times), strict=True):
            clock.advance(milliseconds=after - before)
            self.play(move)
        return self.session

    def resign_after(self, clock, *, moves, seconds):
        self.start()
        clock.advance(seconds=seconds)
        self.play(*self.solution()[:moves], "resign")
        return self

    def season(self, which="week/2027-01-01", prefix=""):
        rows = self.get(f"{prefix}seasons/{which}/tens/").json()["results"]
        return [(row["rank"], row["player"], row["points"]) for row in rows]

    def reread(self):
        return self.get(f"sessions/{self.session['id']}/").json()

    def board(self, challenge=TODAYS_TENS):
        return self.get(f"{challenge}leaderboard/").json()

    def standings(self, challenge=TODAYS_TENS):
        return [(row["rank"], row["player"]) for row in self.board(challenge)["results"]]


def at_once(*calls):
    """Runs each call in a thread of its own, from a common start. Needs a transactional test."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def ban(player, *, banned=True):
    boss = Player.objects.get_or_create(username="the-boss", is_superuser=True)[0]
    set_banned(boss, player, "Testing", banned=banned)


def staff(name, role):
    caller = Caller(name, is_staff=True)
    caller.player.groups.add(Group.objects.get(name=role))
    return caller


def run_jobs():
    settle_challenges()
    refresh_rankings()


def error_of(response):
    body = response.json()
    assert body["detail"]
    return response.status_code, body["code"]
