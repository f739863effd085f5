"""A full hosted room behind one address, on the embedded default with rate limits on."""

import asyncio
import json
import random
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from statistics import median, quantiles
from typing import Any

from benchmarks.client import CSRF, Connection, Refused, Seat
from benchmarks.lab import Lab, report, serving
from benchmarks.neighbours import LOOK_SECONDS, MOST_ADDED_MS, TURN_SECONDS
from games.engine.position import Position
from games.engine.solver import best_move
from games.engine.variants import HEADLINE

SMALL, FULL = 20, 200
JOINS_WITHIN_SECONDS = 10
SCREEN_P99_MS = 500
# Places and counts have more digits in a larger room.
MOST_GROWTH = 1.05


class Guest(Seat):
    @property
    def cookies(self) -> str:
        return f"csrftoken={CSRF}; tens_browser={self.login}"


@dataclass
class Hall:
    port: int
    route: str
    look_seconds: float
    # By name and cards cleared: when the move was sent, and when the screen first showed it.
    sent: dict[tuple[str, int], float] = field(default_factory=dict)
    shown: defaultdict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    # For each phone.
    largest_event: list[int] = field(default_factory=list)
    events_a_second: list[float] = field(default_factory=list)
    cards_after_seconds: list[float] = field(default_factory=list)
    lost_ms: list[int] = field(default_factory=list)
    refusals: Counter[str] = field(default_factory=Counter)


async def _events(hall: Hall, who: Guest, query: str = "") -> AsyncIterator[bytes]:
    head = f"GET /api/v1/{hall.route}events/{query} HTTP/1.1\r\nHost: 127.0.0.1"
    while True:
        async with Connection(hall.port) as stream:
            stream.writer.write(f"{head}\r\nCookie: {who.cookies}\r\n\r\n".encode())
            is_open = b" 200 " in await stream.reader.readline()
            while is_open:
                await stream.reader.readuntil(b"data: ")
                yield await stream.reader.readline()
        hall.refusals["events"] += 1
        await asyncio.sleep(1)


async def _ask(
    hall: Hall, who: Guest, link: Connection, route: str, body: Any
) -> tuple[Any, float]:
    """It carries on after a 429 or a 503, as a page does, and counts them."""
    began = time.perf_counter()
    while True:
        try:
            return json.loads((await link.ask(who, route, body))[0]), time.perf_counter() - began
        except Refused as refusal:
            if refusal.status not in (429, 503):
                raise
            hall.refusals[route.split("/")[-2]] += 1
            await link.reopen_after(1)


async def _screen(hall: Hall, host: Guest, players: int) -> None:
    has_started = False
    async for event in _events(hall, host, "?peek=true"):
        room, now = json.loads(event), time.perf_counter()
        for racer in room["racers"]:
            hall.shown[racer["player"]].setdefault(racer["cleared"], now)
        if room["status"] == "finished":
            return
        if room["count"] == players and not has_started:
            has_started = True
            async with Connection(hall.port) as link:
                await link.ask(host, f"{hall.route}start/", {})


async def _phone(hall: Hall, name: str, arrival: float) -> None:
    await asyncio.sleep(arrival)
    who = Guest(secrets.token_hex(32), 0)
    async with Connection(hall.port) as link:
        await _ask(hall, who, link, hall.route, None)
        await _ask(hall, who, link, f"{hall.route}join/", {"name": name})
    game, sizes = None, []
    async for event in _events(hall, who):
        if game is None and (starts_in_ms := json.loads(event)["starts_in_ms"]) is not None:
            starts_at = time.monotonic() + starts_in_ms / 1000
            game = asyncio.create_task(_play(hall, who, name, starts_at))
        elif game and time.monotonic() > starts_at:
            sizes.append(len(event))
            if game.done():
                hall.largest_event.append(max(sizes))
                hall.events_a_second.append((len(sizes) - 1) / (time.monotonic() - starts_at))
                return game.result()
    return None


async def _play(hall: Hall, who: Guest, name: str, starts_at: float) -> None:
    await asyncio.sleep(starts_at - time.monotonic())
    async with Connection(hall.port) as link:
        # On a timetable that only a late reply can delay, so that our own lag does not add up.
        due = time.monotonic()
        try:
            room, took = await _ask(hall, who, link, f"{hall.route}start/", {})
        except RuntimeError as refusal:
            if "too_late" not in str(refusal):
                raise
            hall.refusals["cards"] += 1
            return
        hall.cards_after_seconds.append(took)
        game = room["session"]
        while game["score_ms"] is None:
            position = Position(HEADLINE, tuple(game["board"]), tuple(game["reserve"]), (), 0)
            move = "resign" if game["status"] == "stuck" else str(best_move(position))
            due += max(TURN_SECONDS, took) + hall.look_seconds
            await asyncio.sleep(due - time.monotonic())
            before, sent_at = game["cleared"], time.perf_counter()
            body = {"version": game["version"], "moves": [move]}
            game, took = await _ask(hall, who, link, f"sessions/{game['id']}/moves/", body)
            if game["cleared"] > before:
                hall.sent[name, game["cleared"]] = sent_at
        await _ask(hall, who, link, hall.route, None)
    hall.lost_ms.append(game["score_ms"] - 1000 * game["version"])


async def _heat(port: int, players: int, look_seconds: float) -> Hall:
    host, chance = Guest(secrets.token_hex(32), 0), random.Random(1)
    async with Connection(port) as link:
        opened = json.loads(
            (await link.ask(host, "races/", {"variant": "tens", "hosted": True}))[0]
        )
        hall = Hall(port, f"races/{opened['id']}/", look_seconds)
        await link.ask(host, f"{hall.route}settings/", {"teams": ["Red", "Blue"]})
    async with asyncio.timeout(240), asyncio.TaskGroup() as tasks:
        tasks.create_task(_screen(hall, host, players))
        for number in range(players):
            arrival = chance.uniform(0, JOINS_WITHIN_SECONDS * players / FULL)
            tasks.create_task(_phone(hall, f"Player {number:03}", arrival))
    return hall


def measure(lab: Lab) -> None:
    with serving(lab.site(embedded=True)) as site:
        # Only the size of its events is wanted, so the small room hurries.
        small = asyncio.run(_heat(site.port, SMALL, look_seconds=0.1))
        full = asyncio.run(_heat(site.port, FULL, LOOK_SECONDS))
    refused, lost = full.refusals.total(), full.lost_ms
    report(
        f"SQLite: a hosted room of {FULL} at one address",
        f"median score {median(lost):+.0f} ms, worst {max(lost):+} ms; {refused} refused",
        "-",
        f"under +{MOST_ADDED_MS} ms, and nobody refused",
        median(lost) < MOST_ADDED_MS and not refused,
    )
    waits = full.cards_after_seconds
    figure = f"median {1000 * median(waits):.0f} ms, worst {1000 * max(waits):.0f} ms"
    report("The same, the wait for the cards, which is off the clock", figure, "-")
    delays = [
        min(at for shown, at in full.shown[name].items() if shown >= cleared) - sent_at
        for (name, cleared), sent_at in full.sent.items()
    ]
    cuts = [1000 * cut for cut in quantiles(delays, n=100)]
    figure = f"p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms, of {len(delays):,} moves"
    target = f"p99 {SCREEN_P99_MS} ms"
    report("The same, a move's way to the screen", figure, "-", target, cuts[98] <= SCREEN_P99_MS)
    few, many = max(small.largest_event), max(full.largest_event)
    rate = median(full.events_a_second)
    report(
        "The same, a phone's stream in a heat",
        f"events of up to {many / 1000:.1f} KB, {rate:.2f} a second",
        f"in a room of {SMALL}, {few / 1000:.1f} KB",
        "no larger than in a small room, and one a second at most",
        many <= MOST_GROWTH * few and rate <= 1,
    )
