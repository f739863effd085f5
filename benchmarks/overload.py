"""Twice as many players as the machine can keep up with. What does that do to a score?"""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks.client import Connection, Refused, Seat
from benchmarks.lab import Lab, endless_games, new_players, report
from benchmarks.moves import moves_a_second
from benchmarks.neighbours import LOOK_SECONDS, TURN_SECONDS
from config.hosting import open_files
from config.http.errors import RETRY_SECONDS

ARRIVAL_SECONDS = 30
MOST_ADDED = 0.01


async def _until_answered(
    connection: Connection, ask: Callable[[], Awaitable[float]], refusals: list[str]
) -> float:
    """As a page does after a 503. Returns the seconds that it took in all."""
    began = time.perf_counter()
    while True:
        try:
            await ask()
            return time.perf_counter() - began
        except Refused as refusal:
            if refusal.status != 503:
                raise
            refusals.append(str(refusal))
            await connection.reopen_after(RETRY_SECONDS)


async def _play(
    port: int, seat: Seat, arrival: float, replies: list[float], refusals: list[str]
) -> dict[str, int]:
    await asyncio.sleep(arrival)
    async with Connection(port) as connection:
        # On a timetable that only a late reply can delay, so that our own lag does not add up.
        due = time.monotonic()
        took = await _until_answered(connection, lambda: connection.start(seat), refusals)
        for _ in seat.script:
            due += max(TURN_SECONDS, took) + LOOK_SECONDS
            await asyncio.sleep(due - time.monotonic())
            took = await _until_answered(connection, lambda: connection.move(seat), refusals)
            replies.append(took)
    return dict(json.loads(seat.last_reply))


def measure(lab: Lab) -> None:
    open_files.raise_limit()
    replies, refusals = list[float](), list[str]()

    async def everyone() -> list[dict[str, int] | BaseException]:
        gap = ARRIVAL_SECONDS / len(seats)
        games = (_play(site.port, seat, n * gap, replies, refusals) for n, seat in enumerate(seats))
        return await asyncio.gather(*games, return_exceptions=True)

    with lab.site() as site:
        endless = endless_games(site, 192)
        most = median(asyncio.run(moves_a_second(site.port, endless, 64)) for _ in range(5))
        # Each makes a move a second.
        seats = new_players(site, round(2 * most))
        ends = asyncio.run(everyone())
    games = [end for end in ends if isinstance(end, dict)]
    idle_ms = 1000 * (TURN_SECONDS + LOOK_SECONDS) * len(seats[0].script)
    added = median(game["score_ms"] for game in games) / idle_ms - 1
    given_back = median(game["given_back_ms"] for game in games) / 1000
    report(
        f"{len(seats):,} players, on a machine that makes {most:.0f} moves a second",
        f"{added:+.1%} on the median score, {len(ends) - len(games)} games with an error",
        f"median reply {1000 * median(replies):.0f} ms, {given_back:.1f} s given back, "
        f"{len(refusals)} 503s",
        f"under {MOST_ADDED:.0%}",
        abs(added) < MOST_ADDED and len(games) == len(ends),
    )
