"""Steps that `tens shell` runs in one release or another, on a site with much for the referee.

SOURCE is set by the caller: that release's own tree, whose test helpers know its pages.
"""

import json
import sys
from datetime import UTC, datetime, timedelta
from importlib import import_module
from importlib.util import find_spec

import time_machine
from django.apps import apps
from django.conf import settings
from django.test.utils import override_settings

sys.path.insert(0, globals()["SOURCE"])
callers = import_module("tests.callers")
Caller = callers.Caller

FILES = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
override_settings(STORAGES=settings.STORAGES | {"staticfiles": FILES}).enable()
SUNDAY, MONDAY = "2026-01-04", "2026-01-05"


class Clock:
    def __init__(self, moment):
        self.traveller = time_machine.travel(0, tick=False).start()
        self.set(moment)

    @property
    def now(self):
        return datetime.now(UTC)

    def set(self, moment):
        self.traveller.move_to(datetime.fromisoformat(moment).replace(tzinfo=UTC))

    def advance(self, **span):
        self.traveller.shift(timedelta(**span))


def rows(label):
    return apps.get_model(label).objects


def fill():
    clock, games = Clock(f"{SUNDAY}T12:00"), {}
    mona = callers.staff("mona", "Moderators")
    bend_final_points(clock, mona)
    three = held, reported, outed = [Caller(name) for name in ("held", "reported", "outed")]

    def note(kind):
        for how, caller in zip(("held", "reported", "out"), three, strict=True):
            games[f"{kind} {how}"] = caller.session["id"]

    held.start()
    held.play(*held.solution())
    for caller in (reported, outed):
        caller.win(clock)
    outed.post(f"results/{reported.session['id']}/report/", {"reason": "Too neat"})
    mona.do(outed.player.entries.get(), "disqualify", reason="A good reason")
    note("daily")
    if find_spec("tests.racing"):
        race_and_hold_a_cup(clock, mona, three, note)
    print(json.dumps(games))


def bend_final_points(clock, mona):
    """bob has 66, and after ann's disqualification and his own lifted ban he has 100."""
    ann, bob, cat = (Caller(name) for name in ("ann", "bob", "cat"))
    for seconds, caller in enumerate((ann, bob, cat), 50):
        caller.win(clock, seconds)
    clock.set(f"{MONDAY}T12:00")
    for change in (
        lambda: None,
        lambda: mona.do(ann.player.entries.get(), "disqualify"),
        lambda: callers.ban(bob.player),
        lambda: callers.ban(bob.player, banned=False),
    ):
        change()
        callers.run_jobs()
    assert (1, "bob", 100) in cat.season(f"week/{SUNDAY}")


def race_and_hold_a_cup(clock, mona, three, note):
    racing, Cup = import_module("tests.racing"), import_module("tests.organising").Cup  # noqa: N806
    held, reported, outed = three
    room = racing.Room.running(clock, *three, rated=True)
    held.play(*held.solution())
    room.finish(outed, reported).settle()
    room.ask(outed, "report", player="reported", reason="Too neat")
    mona.do(room.stored.racers.get(player=outed.player), "disqualify", reason="A good reason")
    note("race")

    cup = Cup(clock, mona, rounds=1, rounds_counted=1).among(*three)
    cup.start(held, 1)
    held.play(*held.solution())
    cup.play(1, reported=30, outed=40).end_rounds().decide("disqualify", cup.entrant("outed"))
    note("round")

    cup = Cup(clock, mona, name="Final", rounds=1, rounds_counted=1, finalists=2).among(*three)
    cup.play(1, reported=30, outed=40).end_rounds().decide("open-final")
    cup.decide("start-final")
    clock.advance(seconds=5)
    final = racing.Room(clock, {"id": cup.stored.final_id})
    for racer in (outed, reported):
        final.do(racer, "start")
    final.finish(outed, reported).settle()
    cup.decide("disqualify", cup.entrant("outed"))
    cup.decide("confirm")

    dan, eve = Caller("dan"), Caller("eve")
    for winner in "dddddedede":
        racing.rated_race(clock, *((dan, eve) if winner == "d" else (eve, dan))).settle()
    assert dan.get("ladder/").json()["results"][0]["player"] == "eve"
    rows("games.JobRun").create(task="leaderboards.events.tasks.tend_tournaments", at=clock.now)


def look():
    """What must read the same after the upgrade."""
    Clock(f"{MONDAY}T20:00")
    routes = [f"challenges/{MONDAY}/tens/leaderboard/", "me/daily/tens/"]
    if find_spec("tests.racing") and (room := rows("races.Race").filter(field_size=3).first()):
        routes += [f"races/{room.pk}/", f"races/{room.pk}/ratings/"]
        routes += [
            f"tournaments/{pk}/" for pk in rows("events.Tournament").values_list("pk", flat=True)
        ]
    names = ("held", "reported", "outed")
    seen = {name: {route: Caller(name).get(route).json() for route in routes} for name in names}
    export = json.loads(Caller("held").get("me/export/").getvalue())
    parts = ("games", "results", "races", "tournaments")
    print(json.dumps(seen | {part: export[part] for part in parts if part in export}))


def referee():
    """In the working tree."""
    Clock(f"{MONDAY}T20:00")
    callers.run_jobs()
    mona = Caller("mona")
    files = {
        str(review.pk): {
            "verdict": review.session.verdict,
            "signs": review.signs,
            "reports": list(review.reports.values_list("reporter__username", "reason")),
            "history": list(review.decisions.values_list("judge__username", "verdict", "reason")),
        }
        for review in rows("fair_play.Review").all()
    }
    in_final = rows("races.Racer").filter(session__occasion_code="final")
    found = {
        "files": files,
        "queue": [str(each.pk) for each in import_module("games.fair_play.selectors").queue()],
        "moderator_may_judge": all(mona.page(f"/results/{game}/evidence/") for game in files),
        "points": {name: points for _, name, points in mona.season(f"week/{SUNDAY}")},
        "ladder": [row["player"] for row in mona.get("ladder/").json()["results"]],
        "final": dict(in_final.values_list("player__username", "place")),
        "jobs": list(rows("core.JobRun").values_list("task", flat=True)),
    }
    print(json.dumps(found))
