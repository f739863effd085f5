"""Does anything that other people do cost a player time? Paced games beside all of it at once."""

import asyncio
import json
import multiprocessing
import os
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median, quantiles
from typing import Any

from benchmarks import disturbances, large_sites
from benchmarks.client import Connection, Seat
from benchmarks.disturbances import Others
from benchmarks.lab import Lab, log_in, new_players, report, serving

# As in the browser, a card turns up 250 ms after its move, or with the reply if that is later.
TURN_SECONDS, LOOK_SECONDS = 0.25, 0.75
ARRIVALS_A_SECOND = 20
GAME_SECONDS = 34
MOST_ADDED_MS = 100
LONG_GAME_ACTIONS = 9_974
PLAYERS = 60
LARGE_DAY = 20_000
# Runs inside the site, before it starts.
SET_UP = f"""
from benchmarks.aged_site import add_a_large_day
add_a_large_day({LARGE_DAY})
regular = Player.objects.get(username="regular-1")
regular.set_password({disturbances.PASSWORD!r})
regular.save()
"""
LET_IT_SETTLE = "Challenge.objects.filter(offered=False).update(offered=True)"


async def _play(port: int, seat: Seat, arrival: float, replies: list[float]) -> int:
    """What the score is above a second a move, in milliseconds."""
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
    return int(json.loads(reply)["score_ms"]) - 1000 * len(seat.script)


async def _everyone(port: int, seats: list[Seat], replies: list[float]) -> list[int]:
    games = (_play(port, seat, n / ARRIVALS_A_SECOND, replies) for n, seat in enumerate(seats))
    return await asyncio.gather(*games)


def _disturb(disturbance: Callable[[Others], None], others: Others) -> None:
    # These people have machines of their own.
    os.nice(19)
    disturbance(others)


@contextmanager
def _disturbed_by(others: Others) -> Iterator[None]:
    others.until = time.time() + PLAYERS / ARRIVALS_A_SECOND + GAME_SECONDS
    forking = multiprocessing.get_context("fork")
    processes = [
        forking.Process(target=_disturb, args=(each, others), name=each.__name__)
        for each in disturbances.ALL
    ]
    for process in processes:
        process.start()
    try:
        yield
    finally:
        for process in processes:
            process.join()
    if failed := [process.name for process in processes if process.exitcode]:
        raise RuntimeError(f"These disturbances failed: {', '.join(failed)}")


async def _dawdle(port: int, seat: Seat) -> None:
    moves = [seat.script[0], "undo"] * (LONG_GAME_ACTIONS // 2 - 1) + ["hint", "resign"]
    async with Connection(port) as connection:
        await connection.start(seat)
        for version in range(0, len(moves), 200):
            body = {"version": version, "moves": moves[version : version + 200]}
            await connection.ask(seat, f"sessions/{seat.session}/moves/", body)


def _others(site: Any) -> Others:
    boss = "Player.objects.create_superuser('the-boss')"
    dawdler = "Player.objects.create(username='dawdler')"
    seats = log_in(site, f"[{boss}, {dawdler}, *Player.objects.order_by('pk')[:8]]")
    asyncio.run(_dawdle(site.port, seats[1]))
    return Others(site.port, boss=seats[0], dawdler=seats[1], regulars=seats[2:])


def _measure(database: str, site: Any) -> None:
    site.python(SET_UP)
    # It takes connections and never says a word.
    with socket.create_server(("127.0.0.1", 0)) as relay:
        site.env["TENS_EMAIL_URL"] = f"smtp://127.0.0.1:{relay.getsockname()[1]}"
        with serving(site):
            others, seats, replies = _others(site), new_players(site, PLAYERS), list[float]()
            site.python(LET_IT_SETTLE)
            with _disturbed_by(others):
                lost = asyncio.run(_everyone(site.port, seats, replies))
                cuts = [1000 * cut for cut in quantiles(replies, n=100)]
                report(
                    f"{database}: {PLAYERS} play beside every disturbance at once",
                    f"median score {median(lost):+.0f} ms, worst {max(lost):+} ms",
                    f"replies p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.0f} ms",
                    f"at most +{MOST_ADDED_MS} ms",
                    median(lost) <= MOST_ADDED_MS,
                )


def measure_on_sqlite(lab: Lab) -> None:
    _measure("SQLite", large_sites.a_year_old_embedded(lab))


def measure_on_postgresql(lab: Lab) -> None:
    _measure("PostgreSQL", large_sites.a_year_old(lab))
