"""Both promises: a released site is filled, upgraded to the working tree, and looked at again."""

import json
import re
from datetime import date, timedelta
from pathlib import Path

import pytest

from games.engine.position import Position
from games.engine.solver import best_move
from games.engine.variants import HEADLINE
from tests import prepared, programs
from tests.boards import solution
from tests.browser import driver
from tests.drills.players import Player
from tests.drills.stack import clock_settings
from tests.sites import MANAGE, ROOT, Site
from tests.stores import Redis, new_database, wait_for

RELEASES = ["12a6463", "4e0172d"]
NEW_GAMES = {"tens-open"}
# Pages for staff that the evidence page has replaced. The manual showed none of their addresses.
RETIRED = re.compile(r"route (admin/(races/racer|leaderboards/entry)/|tournaments/.*/games/)")
SURFACE = (Path(__file__).parent / "surface.py").read_text()
JUDGED_SITE = (Path(__file__).parent / "judged_site.py").read_text()
TODAY = date(2027, 1, 6)
YESTERDAY = TODAY - timedelta(days=1)


@pytest.fixture(scope="module", params=RELEASES)
def released(request):
    return prepared.released_tens(request.param)


def surface(site):
    return set(json.loads(site.python(f"exec({SURFACE!r}, {{}})")))


def test_programs_keep_working(released, tmp_path):
    promised = {fact for fact in surface(Site(tmp_path, released)) if not RETIRED.match(fact)}
    assert {"field Session.talon", "command serve --port", "metric tens_review_queue"} <= promised
    assert sorted(promised - surface(Site(tmp_path))) == []


# Two that follow the clock, and what the changelog says of the export.
CHANGED_ON_PURPOSE = {"elapsed_ms", "closes_in_ms", "reports_of_racers"}


def lost_from(old, new, where="reply"):
    """Every value of the old reply that is not in the new one, which may have more fields."""
    if isinstance(new, list):
        new = [
            row for row in new if not (isinstance(row, dict) and row.get("variant") in NEW_GAMES)
        ]
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - CHANGED_ON_PURPOSE:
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
            puzzle = regulars.bob.post("sessions/", {"variant": "tens-open", "daily": True})
            assert (len(puzzle["piles"]), len(puzzle["disguise"])) == (13, 32)
            Player(site.url, "alice").log_in()
            assert regulars.alice.get("me/export/")["player"]["name"] == "alice"
            regulars.guest.sign_up()
            board = regulars.alice.get(f"challenges/{TODAY}/tens/leaderboard/")["results"]
            assert [row["player"] for row in board] == ["Zoë", "newcomer"]
        assert "Traceback" not in site.log
        assert person.errors == []


def in_process(site, step, source):
    """Runs a step of judged_site.py in the site's release, with that release's own test helpers."""
    code = f"names = {{'SOURCE': {str(source)!r}}}; exec({JUDGED_SITE!r}, names); names[{step!r}]()"
    return json.loads(site.python(code) or "null")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_signs_reports_and_verdicts_open_whole(released, tmp_path, postgres, database):
    stores = {"DATABASE_URL": new_database(postgres.url)} if database == "postgresql" else {}
    site = Site(
        tmp_path, released, TENS_ALLOWED_HOSTS="testserver", TENS_RATE_LIMITS="off", **stores
    )
    source = Path(released[0]).parents[2] / "source"
    assert site.run("migrate").returncode == 0
    games = in_process(site, "fill", source)
    before = in_process(site, "look", source)

    site.tens = MANAGE
    migrated = site.run("migrate")
    assert migrated.returncode == 0, migrated.stderr
    if database == "sqlite":
        [copy] = tmp_path.glob("data/backups/*-before-upgrade")
        gone_back = Site(tmp_path, released, **site.env | {"TENS_DATA_DIR": str(copy)})
        assert list(lost_from(before, in_process(gone_back, "look", source))) == []
    assert list(lost_from(before, in_process(site, "look", ROOT))) == []
    found = in_process(site, "referee", ROOT)
    kinds = ["daily", "race", "round"] if "race held" in games else ["daily"]
    for kind in kinds:
        held, reported, out = (games[f"{kind} {how}"] for how in ("held", "reported", "out"))
        files, queue = found["files"], found["queue"]
        assert (files[held]["verdict"], held in queue) == ("held", True)
        assert {"too_fast", "early_moves"} <= set(files[held]["signs"])
        assert (files[out]["verdict"], out in queue) == ("disqualified", False)
        assert files[out]["history"] == [["mona", "disqualified", "A good reason"]]
        # No release could report a round's game.
        if kind != "round":
            assert (files[reported]["reports"], reported in queue) == (
                [["outed", "Too neat"]],
                True,
            )
    assert found["moderator_may_judge"]
    if "race held" in games:
        assert found["points"] == {"bob": 66, "cat": 33}
        assert found["ladder"] == ["dan", "eve"]
        assert found["final"] == {"reported": 1, "outed": 2}
        assert found["jobs"] == ["leaderboards.tournaments.tasks.tend_tournaments"]
