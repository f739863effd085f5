"""Pairs of racers who do what the page does, and time each move's way to the rival's stream."""

import asyncio
import json
import random
import time
from typing import Any

from benchmarks.client import Connection, Seat
from games.engine.position import Position
from games.engine.solver import best_move
from games.engine.variants import HEADLINE

SECONDS_A_MOVE = 1
STARTS_A_SECOND = 10
# Then they resign. All the races have been running together for half of this time.
MOVES = 20

Room = tuple[str, tuple[Seat, Seat]]


async def open_rooms(port: int, seats: list[Seat]) -> list[Room]:
    rooms = []
    async with Connection(port) as connection:
        for pair in zip(seats[::2], seats[1::2], strict=True):
            reply, _ = await connection.ask(pair[0], "races/", {"variant": "tens", "rated": True})
            route = f"races/{json.loads(reply)['id']}/"
            await connection.ask(pair[1], f"{route}join/", {})
            rooms.append((route, pair))
    return rooms


async def run(port: int, rooms: list[Room]) -> list[float]:
    """The seconds from sending each move that cleared cards to the rival's seeing it."""
    races = (_race(port, *room, number / STARTS_A_SECOND) for number, room in enumerate(rooms))
    return [delay for delays in await asyncio.gather(*races) for delay in delays]


async def _race(port: int, route: str, pair: tuple[Seat, Seat], wait: float) -> list[float]:
    await asyncio.sleep(wait)
    async with asyncio.TaskGroup() as tasks, Connection(port) as connection:
        seen = [tasks.create_task(_watch(port, pair[1 - n], route, n)) for n in range(2)]
        reply, _ = await connection.ask(pair[0], f"{route}start/", {})
        starts_in = json.loads(reply)["starts_in_ms"] / 1000
        sent = [tasks.create_task(_play(port, seat, route, starts_in)) for seat in pair]
    return [
        min(at for shown, at in sightings.result().items() if shown >= cleared) - sent_at
        for moves, sightings in zip(sent, seen, strict=True)
        for cleared, sent_at in moves.result().items()
    ]


async def _play(port: int, seat: Seat, route: str, starts_in: float) -> dict[int, float]:
    """When the move that reached each count of cleared cards was sent."""
    await asyncio.sleep(starts_in + 0.01)
    sent: dict[int, float] = {}
    async with Connection(port) as connection:
        game = json.loads((await connection.ask(seat, f"{route}start/", {}))[0])["session"]
        while game["score_ms"] is None:
            await asyncio.sleep(SECONDS_A_MOVE * random.uniform(0.5, 1.5))
            position = Position(HEADLINE, tuple(game["board"]), tuple(game["reserve"]), (), 0)
            move = str(best_move(position)) if game["version"] < MOVES else "resign"
            body = {"version": game["version"], "moves": [move]}
            before, sent_at = game["cleared"], time.perf_counter()
            game = json.loads(
                (await connection.ask(seat, f"sessions/{game['id']}/moves/", body))[0]
            )
            if game["cleared"] > before:
                sent[game["cleared"]] = sent_at
        await connection.ask(seat, route)
        await connection.ask(seat, f"{route}ratings/")
    return sent


async def _watch(port: int, seat: Seat, route: str, rival: int) -> dict[int, float]:
    """When each of the rival's counts first showed, until the race is over."""
    seen: dict[int, float] = {}
    race: dict[str, Any] = {}
    async with Connection(port) as connection, asyncio.timeout(180):
        head = f"GET /api/v1/{route}events/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {seat.cookies}"
        connection.writer.write(f"{head}\r\n\r\n".encode())
        while race.get("status") != "finished":
            await connection.reader.readuntil(b"data: ")
            race = json.loads(await connection.reader.readline())
            seen.setdefault(race["racers"][rival]["cleared"], time.perf_counter())
    return seen
