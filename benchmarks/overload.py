"""Twice as many players as the machine can keep up with. What does that do to a score?"""

import asyncio
import json
import time
from statistics import median

from benchmarks.client import Connection, Seat
from benchmarks.lab import Lab, endless_games, new_players, report
from benchmarks.moves import moves_a_second
from benchmarks.neighbours import LOOK_SECONDS, TURN_SECONDS
from config.hosting import open_files
from config.http.errors import RETRY_SECONDS

ARRIVAL_SECONDS = 30
MOST_ADDED = 0.01


async def _play(
    port: int, seat: Seat, arrival: float, replies: list[float], refused: list[Seat]
) -> dict[str, int]:
    await asyncio.sleep(arrival)
    while True:
        async with Connection(port) as connection:
            # On a timetable that only a late reply can delay, so that our own lag does not add up.
            due = time.monotonic()
            try:
                took = await connection.start(seat)
            except RuntimeError as refusal:
                if "503" not in str(refusal):
                    raise
                # Starts give way to moves, and a page asks again.
                refused.append(seat)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            for _ in seat.script:
                due += max(TURN_SECONDS, took) + LOOK_SECONDS
                await asyncio.sleep(due - time.monotonic())
                replies.append(took := await connection.move(seat))
        return dict(json.loads(seat.last_reply))


def measure(lab: Lab) -> None:
    open_files.raise_limit()
    replies, refused = list[float](), list[Seat]()

    async def everyone() -> list[dict[str, int] | BaseException]:
        gap = ARRIVAL_SECONDS / len(seats)
        games = (_play(site.port, seat, n * gap, replies, refused) for n, seat in enumerate(seats))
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
        f"{len(refused)} starts refused",
        f"under {MOST_ADDED:.0%}",
        abs(added) < MOST_ADDED and len(games) == len(ends),
    )
