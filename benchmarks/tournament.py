"""A full tournament's round, in which every entrant also has the standings open."""

import asyncio
import json
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from statistics import median, quantiles
from typing import Any
from uuid import UUID

from benchmarks.aged_contests import AN_HOUR, add_tournament
from benchmarks.client import CSRF, Connection, Seat
from benchmarks.lab import Lab, new_players, report, serving
from benchmarks.neighbours import LOOK_SECONDS, MOST_ADDED_MS, TURN_SECONDS
from games.engine.position import Position
from games.engine.solver import best_move
from games.engine.variants import HEADLINE
from leaderboards.tournaments.models import Tournament

# With the longest that the median reply to a move may take, in milliseconds.
ENTRANTS = {300: 50, 500: None}
STARTS_WITHIN_SECONDS = POLL_SECONDS = 10
# Runs inside the site.
SET_UP = """
from django.utils import timezone
from benchmarks.tournament import under_way
print(*under_way({players}, timezone.now()))
"""


def under_way(player_ids: list[int], now: datetime) -> tuple[UUID, UUID]:
    """A tournament whose earlier rounds everyone has played, and its round that is open."""
    tournament = add_tournament(player_ids, now - 2 * AN_HOUR, entrants=len(player_ids))
    Tournament.objects.filter(pk=tournament.pk).update(confirmed_at=None)
    tournament.entrants.update(place=None, is_on_podium=False)
    last = tournament.rounds.latest("number")
    times = {"opens_at": now, "closes_at": now + AN_HOUR}
    same = {"variant": last.variant, "seed": last.seed}
    return tournament.pk, tournament.rounds.create(number=last.number + 1, **same, **times).pk


@dataclass
class Run:
    port: int
    tournament: str
    round: str
    statuses: Counter[int] = field(default_factory=Counter)
    # Seconds, by the kind of request.
    replies: dict[str, list[float]] = field(default_factory=dict)


class Tab(Connection):
    """Unlike a bare connection, it asks for pages too, and carries on after a 503."""

    def __init__(self, run: Run, seat: Seat) -> None:
        super().__init__(run.port)
        self.run, self.seat, self.etag = run, seat, ""

    async def fetch(self, kind: str, path: str, body: Any = None) -> tuple[bytes, float]:
        data, began = "" if body is None else json.dumps(body), time.perf_counter()
        unless = f"If-None-Match: {self.etag}\r\n" if self.etag else ""
        packed = "" if path.startswith("/api/") else "Accept-Encoding: gzip\r\n"
        request = (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {self.seat.cookies}\r\nX-CSRFToken: {CSRF}\r\n{unless}{packed}"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}"
        )
        while True:
            self.writer.write(request.encode())
            first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().splitlines()
            headers = {name.lower(): value for name, _, value in (x.partition(": ") for x in lines)}
            status = int(first.split()[1])
            length = 0 if status == 304 else int(headers["content-length"])
            reply = await self.reader.readexactly(length)
            self.run.statuses[status] += 1
            if headers.get("connection") == "close":
                self.writer.close()
                await self.__aenter__()
            if status != 503:
                break
        if status >= 400:
            raise RuntimeError(f"{path}: {status} {reply[:200]!r}")
        self.etag, took = headers.get("etag", ""), time.perf_counter() - began
        self.run.replies.setdefault(kind, []).append(took)
        return reply, took


async def _keep_asking(run: Run, seat: Seat, kind: str, path: str, wait: float) -> None:
    await asyncio.sleep(wait)
    tab = Tab(run, seat)
    async with tab:
        while True:
            await tab.fetch(kind, path)
            await asyncio.sleep(POLL_SECONDS)


async def _play(run: Run, seat: Seat, arrival: float) -> tuple[int, int]:
    """What the score is above a second a move, and the time given back, in milliseconds."""
    await asyncio.sleep(arrival)
    tab, round_ = Tab(run, seat), f"/api/v1/rounds/{run.round}/"
    async with tab:
        # On a timetable that only a late reply can delay, so that our own lag does not add up.
        due = time.monotonic()
        reply, took = await tab.fetch("start", f"{round_}start/", {})
        while (game := json.loads(reply))["score_ms"] is None:
            position = Position(HEADLINE, tuple(game["board"]), tuple(game["reserve"]), (), 0)
            move = "resign" if game["status"] == "stuck" else str(best_move(position))
            due += max(TURN_SECONDS, took) + LOOK_SECONDS
            await asyncio.sleep(due - time.monotonic())
            body = {"version": game["version"], "moves": [move]}
            reply, took = await tab.fetch("move", f"/api/v1/sessions/{game['id']}/moves/", body)
        own = json.loads((await tab.fetch("result", round_))[0])
    if not (own["place"] and own["session"]["score_ms"] == game["score_ms"]):
        raise RuntimeError(f"A finisher was not told their place: {own}")
    return game["score_ms"] - 1000 * game["version"], game["given_back_ms"]


async def _everyone(run: Run, seats: list[Seat]) -> list[tuple[int, int]]:
    chance = random.Random(1)
    # The round's own page asks as often as the standings do.
    polled = {
        "standings": f"/tournaments/{run.tournament}/?live=1",
        "round": f"/api/v1/rounds/{run.round}/",
    }
    async with asyncio.timeout(300), asyncio.TaskGroup() as tasks:
        tabs = [
            tasks.create_task(_keep_asking(run, seat, *what, chance.uniform(0, POLL_SECONDS)))
            for seat in seats
            for what in polled.items()
        ]
        games = (_play(run, seat, chance.uniform(0, STARTS_WITHIN_SECONDS)) for seat in seats)
        results = await asyncio.gather(*games)
        for tab in tabs:
            tab.cancel()
    return results


def _report(title: str, run: Run, results: list[tuple[int, int]], most_ms: int | None) -> None:
    lost, given_back = zip(*results, strict=True)
    cuts = {kind: quantiles(seconds, n=100) for kind, seconds in run.replies.items()}
    replies = {k: f"p50 {1000 * c[49]:.0f} ms, p99 {1000 * c[98]:.0f} ms" for k, c in cuts.items()}
    report(
        title,
        f"median score {median(lost):+.0f} ms, worst {max(lost):+} ms; {run.statuses[503]} 503s",
        f"median given back {median(given_back):.0f} ms",
        f"under +{MOST_ADDED_MS} ms, and no 503",
        median(lost) < MOST_ADDED_MS and not run.statuses[503],
    )
    report(
        "The same, replies",
        f"move {replies.pop('move')}",
        "; ".join(f"{kind} {figures}" for kind, figures in replies.items()),
        f"median move under {most_ms} ms" if most_ms else "",
        1000 * cuts["move"][49] < most_ms if most_ms else None,
    )


def _measure(lab: Lab, database: str, *, embedded: bool) -> None:
    with serving(lab.site(embedded=embedded)) as site:
        everyone = new_players(site, max(ENTRANTS))
        for count, most_ms in ENTRANTS.items():
            seats = everyone[:count]
            ids = site.python(SET_UP.format(players=[seat.player for seat in seats]))
            run = Run(site.port, *ids.split())
            results = asyncio.run(_everyone(run, seats))
            _report(f"{database}: a round of {count}, with standings open", run, results, most_ms)


def measure_on_sqlite(lab: Lab) -> None:
    _measure(lab, "SQLite", embedded=True)


def measure_on_postgresql(lab: Lab) -> None:
    _measure(lab, "PostgreSQL", embedded=False)
