"""Both promises: a released site is filled, upgraded to the working tree, and looked at again."""

import json
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

from games.engine.position import Position
from games.engine.solver import best_move
from games.engine.variants import HEADLINE
from tests import programs
from tests.boards import solution
from tests.browser import driver
from tests.drills.players import Player
from tests.drills.stack import clock_settings
from tests.sites import MANAGE, ROOT, Site
from tests.stores import Redis, new_database, wait_for

RELEASES = [
    "12a6463",
]
# Wiring that nothing calls any more.
RETIRED = ("config.turns", "Child.before_start")
SURFACE = (Path(__file__).parent / "surface.py").read_text()
TODAY = date(2027, 1, 6)
YESTERDAY = TODAY - timedelta(days=1)


@pytest.fixture(scope="module", params=RELEASES)
def released(request, tmp_path_factory):
    """The `tens` command of a release, installed with the libraries that it was locked to."""
    source, venv = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("venv")
    files = subprocess.check_output(["git", "archive", request.param], cwd=ROOT)
    subprocess.run(["tar", "--extract"], input=files, cwd=source, check=True)
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    install = [venv / "bin/pip", "--quiet", "install"]
    subprocess.run([*install, "-r", source / "requirements/base.txt"], check=True)
    subprocess.run([*install, "--no-deps", source, "time-machine"], check=True)
    return [str(venv / "bin/tens")]


def surface(site, modules=None):
    return json.loads(site.python(f"exec({SURFACE!r}, {{'MODULES': {modules!r}}})"))


def test_programs_keep_working(released, tmp_path):
    old = surface(Site(tmp_path, released))
    kept = {name: names for name, names in old["modules"].items() if name not in RETIRED}
    new = set(surface(Site(tmp_path), kept)["facts"])
    promised = {fact for fact in old["facts"] if not any(name in fact for name in RETIRED)}

    assert "parameter games.services.playing.make_moves 0 player" in promised
    assert sorted(fact for fact in promised - new if not fact.startswith("required")) == []
    assert sorted(fact for fact in new - promised if fact.startswith("required")) == []


def lost_from(old, new, where="reply"):
    """Every value of the old reply that is not in the new one, which may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - {"elapsed_ms", "closes_in_ms"}:
            yield from lost_from(old[key], new.get(key, "(missing)"), f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from lost_from(*pair, f"{where}[{place}]")
    elif old != new:
        yield f"{where}: {old!r} became {new!r}"


class Regulars:
    """An account with a league and a settled day, another in mid-game, and a guest."""

    def __init__(self, site):
        self.alice = Player(site.url, "alice").sign_up().start().finish(52)
        self.bob = Player(site.url, "Zoë").sign_up().start().finish(3)
        self.league = self.alice.post("leagues/", {"name": "Kitchen"})
        self.bob.post("leagues/join/", {"invitation": self.league["invitation"]})
        self.guest = Player(site.url, "newcomer")
        self.guest.http.get("/")
        self.won = self.alice.session["id"]

    def play_the_next_day(self):
        self.guest.start().finish(4)
        self.bob.start()
        for move in (None, "hint", None, "undo"):
            self.bob.move(move)

    def what_they_see(self):
        day, league = f"challenges/{YESTERDAY}/tens/", f"leagues/{self.league['id']}/"
        routes = [day, f"{day}leaderboard/", f"{day}ghosts/", "challenges/today/"]
        routes += ["me/export/", "me/statistics/", "me/daily/tens/", "players/alice/"]
        routes += [f"seasons/{period}/{YESTERDAY}/tens/" for period in ("week", "month", "all")]
        routes += [f"results/{self.won}/", f"results/{self.won}/replay/"]
        seen = {
            player.name: {route: player.get(route) for route in routes}
            for player in (self.alice, self.bob, self.guest)
        }
        return seen | {r: self.alice.get(r) for r in (league, f"{league}{day}leaderboard/")}


def leave_games_in_the_browser(person):
    """One practice game won and not uploaded, one half played, and a daily's move unsent."""
    person.start()
    person.context.route("**/api/v1/{practice/,sessions/*/moves/}", lambda route: route.abort())
    queued = str(best_move(Position(HEADLINE, tuple(person.board()), (), (), 0)))
    person.play(queued)
    person.sees("Reconnecting")
    person.visit(driver.deal_link()).play(*solution())
    person.sees("You won")
    person.visit(driver.deal_link()).play("pair 7H 3S")
    boards = {path: person.visit(path).board() for path in (driver.deal_link(), "/play/nines/")}
    person.visit("about:blank").context.unroute_all()
    return boards, queued


def check_the_browser(person, site, boards, queued):
    def games():
        return person.page.request.get(f"{site.url}/api/v1/me/export/").json()["games"]

    for path, board in boards.items():
        assert person.visit(path).board() == board
    wait_for(lambda: "won" in [game["status"] for game in games()], "the upload")
    person.visit("/")
    wait_for(lambda: any(game["actions"] for game in games() if game["date"]), "the queued move")
    assert [a["move"] for game in games() if game["date"] for a in game["actions"]] == [queued]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_stored_data_opens_whole(released, tmp_path, postgres, database):
    programs.require("chromium")
    with Redis() as redis, driver.chromium() as browser:
        stores = {"DATABASE_URL": new_database(postgres.url), "REDIS_URL": redis.url}
        site = Site(tmp_path, released, **stores if database == "postgresql" else {})
        site.env |= clock_settings(f"{YESTERDAY}T12:00")
        with site:
            regulars = Regulars(site)

        site.env |= clock_settings(f"{TODAY}T12:00")
        context = browser.new_context(base_url=site.url, service_workers="block")
        person = driver.Person(context)
        with site:
            season = f"seasons/all/{TODAY}/tens/"
            wait_for(lambda: regulars.alice.get(season)["count"] == 2, "yesterday's points")
            regulars.play_the_next_day()
            saved = leave_games_in_the_browser(person)
            before = regulars.what_they_see()

        site.tens = MANAGE
        with site:
            assert list(lost_from(before, regulars.what_they_see())) == []
            check_the_browser(person, site, *saved)
            assert regulars.bob.finish(52).session["status"] == "won"
            assert regulars.bob.session["score_ms"] > 20_000
            Player(site.url, "alice").log_in()
            assert regulars.alice.get("me/export/")["player"]["name"] == "alice"
            regulars.guest.sign_up()
            board = regulars.alice.get(f"challenges/{TODAY}/tens/leaderboard/")["results"]
            assert [row["player"] for row in board] == ["Zoë", "newcomer"]
        assert "Traceback" not in site.log
        assert person.errors == []
