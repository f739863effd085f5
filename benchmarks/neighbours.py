"""Does anything that other people do cost a player time? Paced games beside each disturbance."""

import asyncio
import json
import multiprocessing
import os
import socket
import time
from collections.abc import Callable
from statistics import median, quantiles
from typing import Any, NamedTuple

from benchmarks import disturbances, racing
from benchmarks.client import Connection, Seat
from benchmarks.disturbances import Others
from benchmarks.lab import Lab, log_in, new_players, report
from tests.stores import wait_for

# As in the browser, a card turns up 250 ms after its move, or with the reply if that is later.
TURN_SECONDS, LOOK_SECONDS = 0.25, 0.75
ARRIVALS_A_SECOND = 20
GAME_SECONDS = 34
MOST_ADDED_MS = 100
LONG_GAME_ACTIONS = 9_974
RACES = 100
IDLE = """
from django.db.models import F
days = Tally.objects.filter(challenge__settled_at__isnull=False)
print(not days.exclude(counted_edition=F("edition")).exists())
"""


class Case(NamedTuple):
    title: str
    disturb: Callable[[Others], None]
    players: int = 60
    # Run inside the site as the games begin.
    trigger: str = ""


CASES = [
    Case("30 sign up and log in, again and again", disturbances.sign_ups),
    Case("60 do so while 300 play", disturbances.many_sign_ups, players=300),
    Case("Sign-ups with a mail relay that hangs", disturbances.sign_ups_with_mail),
    Case("200 senders stall in mid-body", disturbances.stalled_senders),
    Case("Six exports of a year at once, without pause", disturbances.exports),
    Case("Six loads of a 9,974-action game, without pause", disturbances.reviews),
    Case(f"{RACES} rated races run, with their streams", disturbances.races),
    Case("A regular of a year is banned", disturbances.ban),
    Case("A regular of a year deletes their account", disturbances.deletion),
    Case(
        "A day of 100,000 is settled",
        disturbances.nothing,
        trigger="Challenge.objects.filter(offered=False).update(offered=True)",
    ),
]


class Round(NamedTuple):
    """All in milliseconds."""

    median_score: float
    worst_score: float
    median_reply: float
    p99_reply: float


async def _play(port: int, seat: Seat, arrival: float, replies: list[float]) -> int:
    await asyncio.sleep(arrival)
    async with Connection(port) as connection:
        # On a timetable that only a late reply can delay, so that our own lag does not add up.
        due = time.monotonic()
        took = await connection.start(seat)
        for _ in seat.script:
            due += max(TURN_SECONDS, took) + LOOK_SECONDS
            await asyncio.sleep(due - time.monotonic())
            replies.append(took := await connection.move(seat))
        reply, _ = await connection.ask(seat, f"sessions/{seat.session}/")
    return int(json.loads(reply)["score_ms"])


def _disturb(case: Case, others: Others) -> None:
    # These people have machines of their own.
    os.nice(19)
    case.disturb(others)


def _round(site: Any, case: Case, others: Others) -> Round:
    seats, replies = new_players(site, case.players), list[float]()
    wait_for(lambda: site.python(IDLE) == "True", "the worker to rest", seconds=600)

    async def everyone() -> list[int]:
        gap = 1 / ARRIVALS_A_SECOND
        games = (_play(site.port, seat, n * gap, replies) for n, seat in enumerate(seats))
        return await asyncio.gather(*games)

    if case.trigger:
        site.python(case.trigger)
    others.until = time.time() + len(seats) / ARRIVALS_A_SECOND + GAME_SECONDS
    process = multiprocessing.get_context("fork").Process(target=_disturb, args=(case, others))
    process.start()
    try:
        scores = asyncio.run(everyone())
    finally:
        process.join()
    if process.exitcode:
        raise RuntimeError(f"The disturbance failed: {case.title}")
    cuts = quantiles(replies, n=100)
    return Round(median(scores), max(scores), 1000 * cuts[49], 1000 * cuts[98])


async def _dawdle(port: int, seat: Seat) -> None:
    moves = [seat.script[0], "undo"] * (LONG_GAME_ACTIONS // 2 - 1) + ["hint", "resign"]
    async with Connection(port) as connection:
        await connection.start(seat)
        for version in range(0, len(moves), 200):
            body = {"version": version, "moves": moves[version : version + 200]}
            await connection.ask(seat, f"sessions/{seat.session}/moves/", body)


def _others(site: Any) -> Others:
    site.python(
        "regular = Player.objects.get(username='regular-1')\n"
        f"regular.set_password({disturbances.PASSWORD!r})\nregular.save()"
    )
    regulars = log_in(site, "Player.objects.order_by('pk')[:8]")
    [boss] = log_in(site, "[Player.objects.create_superuser('the-boss')]")
    [dawdler] = new_players(site, 1)
    asyncio.run(_dawdle(site.port, dawdler))
    rooms = asyncio.run(racing.open_rooms(site.port, new_players(site, 2 * RACES)))
    return Others(site.port, boss, regulars, dawdler, rooms)


def _measure(lab: Lab, database: str, **stores: str) -> None:
    # It takes connections and never says a word.
    with socket.create_server(("127.0.0.1", 0)) as relay:
        mail = f"smtp://127.0.0.1:{relay.getsockname()[1]}"
        site = lab.site("serve", TENS_RATE_LIMITS="off", TENS_EMAIL_URL=mail, **stores)
        site.python(
            "from benchmarks.aged_site import *; add_a_past(1000); add_a_large_day(100000)",
            seconds=3600,
        )
        with site:
            others = _others(site)
            wait_for(lambda: site.get("/readyz").json()["status"] == "ok", "the worker")
            sizes = {case.players for case in CASES}
            quiet = {n: _round(site, Case("", disturbances.nothing, n), others) for n in sizes}
            for case in CASES:
                title = f"{database}: {case.title}"
                try:
                    _report(title, _round(site, case, others), quiet[case.players])
                except RuntimeError as error:
                    # An overloaded site refuses requests. The other cases are still wanted.
                    report(title, str(error), "-", "no request refused", False)


def _report(title: str, busy: Round, quiet: Round) -> None:
    added, worst = busy.median_score - quiet.median_score, busy.worst_score - quiet.median_score
    figure = f"median score {added:+.0f} ms, worst {worst:+.0f} ms"
    replies = f"replies p50 {busy.median_reply:.1f} ms, p99 {busy.p99_reply:.0f} ms"
    beside = f"undisturbed p50 {quiet.median_reply:.1f} ms, p99 {quiet.p99_reply:.0f} ms"
    target = f"at most +{MOST_ADDED_MS} ms"
    report(title, f"{figure}; {replies}", beside, target, added <= MOST_ADDED_MS)


def measure_on_sqlite(lab: Lab) -> None:
    _measure(lab, "SQLite", DATABASE_URL="", REDIS_URL="")


def measure_on_postgresql(lab: Lab) -> None:
    _measure(lab, "PostgreSQL")
