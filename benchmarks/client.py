"""A bare HTTP client. It shares the machine with the server, so it has to cost very little."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field
from typing import Any

CSRF = "b" * 32


@dataclass
class Seat:
    """A logged-in player, and how far they have got."""

    login: str
    player: int
    session: str = ""
    version: int = 0
    # Played round and round.
    script: list[str] = field(default_factory=list)
    last_reply: bytes = b""

    @property
    def cookies(self) -> str:
        """All that a browser would send."""
        return (
            f"sessionid={self.login}; csrftoken={CSRF}; "
            f"tens_browser={self.login}; tens_account={self.player}"
        )


class Refused(RuntimeError):
    def __init__(self, route: str, status: int, reply: bytes) -> None:
        super().__init__(f"{route}: {status} {reply[:200]!r}")
        self.status = status


class Connection:
    def __init__(self, port: int) -> None:
        self.port = port
        # The cookie by which a move that was refused keeps its wait.
        self._receipt = ""

    async def __aenter__(self) -> "Connection":
        # An event for a full room's screen is longer than the usual limit on a line.
        link = await asyncio.open_connection("127.0.0.1", self.port, limit=2**18)
        self.reader, self.writer = link
        return self

    async def __aexit__(self, *problem: object) -> None:
        self.writer.close()

    async def reopen_after(self, seconds: float) -> None:
        self.writer.close()
        await asyncio.sleep(seconds)
        await self.__aenter__()

    async def ask(self, seat: Seat, route: str, body: Any = None) -> tuple[bytes, float]:
        """The reply's body, and the seconds it took. Anything but success stops the run."""
        data = "" if body is None else json.dumps(body)
        request = (
            f"{'GET' if body is None else 'POST'} /api/v1/{route} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {seat.cookies}{self._receipt}\r\nX-CSRFToken: {CSRF}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}"
        )
        began = time.perf_counter()
        self.writer.write(request.encode())
        async with asyncio.timeout(30):
            head = await self.reader.readuntil(b"\r\n\r\n")
            reply = await self.reader.readexactly(
                int(head.lower().split(b"content-length: ")[1].split()[0])
            )
        if head[9:10] != b"2":
            self._receipt = "".join(f"; {c}" for c in re.findall("tens_wait=[^;]+", head.decode()))
            raise Refused(route, int(head[9:12]), reply)
        return reply, time.perf_counter() - began

    async def start(self, seat: Seat) -> float:
        reply, seconds = await self.ask(seat, "sessions/", {"variant": "tens", "daily": True})
        seat.session = json.loads(reply)["id"]
        return seconds

    async def move(self, seat: Seat) -> float:
        body = {"version": seat.version, "moves": [seat.script[seat.version % len(seat.script)]]}
        seat.last_reply, seconds = await self.ask(seat, f"sessions/{seat.session}/moves/", body)
        seat.version += 1
        return seconds
