"""config.asgi on loopback in the test's process, so that a test can move its clock or break it."""

import asyncio
import json
import threading
from contextlib import contextmanager
from importlib import import_module

import uvicorn
from django.db import connection

from core.routes import Lane
from tests.stores import free_port, wait_for
from tests.streams import wait_for_the_hub

AWAY = json.dumps({"code": "unavailable", "detail": "Away."}).encode()


@contextmanager
def front_door():
    """The site's entry point, and a running event loop for it."""
    door, loop = import_module("config.asgi").application, asyncio.new_event_loop()
    for crew in door.lanes.values():
        # Or a busy machine could fail a test.
        crew.patience = 120
    threading.Thread(target=loop.run_forever, daemon=True).start()
    yield door, loop
    loop.call_soon_threadsafe(loop.stop)
    close_connections(door)


def close_connections(door):
    """These lanes' threads keep theirs, which would hold the test database open."""
    for lane in (Lane.MOVES, Lane.STARTS):
        on_every_thread(door.lanes[lane], lambda: connection.close())


def on_every_thread(crew, work):
    """Once all that is ahead of it in the lane has been done or dropped."""
    every = threading.Barrier(crew.size)
    for future in [crew.submit(lambda: (every.wait(120), work())) for _ in range(crew.size)]:
        future.result()


class LiveServer:
    def __init__(self, door, loop):
        self.door, self.loop = door, loop
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.server = None
        # "refuse" answers moves with 503. "lose" applies them first.
        self.fault = None
        # Replies to moves wait while this is clear.
        self.gate = threading.Event()
        self.gate.set()
        self.moves_requests = 0
        # Replies to looks at a daily, which set the first cookies, wait while this is clear.
        self.looks = threading.Event()
        self.looks.set()
        self.looks_begun = 0
        self.sets_cookies = True

    def start(self):
        quiet = {"log_config": None, "access_log": False, "lifespan": "off", "ws": "none"}
        config = uvicorn.Config(
            self, port=self.port, proxy_headers=False, timeout_keep_alive=600, **quiet
        )
        self.server = uvicorn.Server(config)
        self.serving = asyncio.run_coroutine_threadsafe(self.server.serve(), self.loop)
        wait_for(lambda: self.server.started, "the server")

    def stop(self):
        """As when it is killed, except that nothing of it is still at work afterwards."""
        self.gate.set()
        self.looks.set()
        if self.server:
            self.loop.call_soon_threadsafe(self._hang_up, self.server)
            self.serving.result(120)
            self.server = None
            self._stop_pulse()
            wait_for_the_hub()

    def _stop_pulse(self):
        """Only after the last request, since any request starts it again."""
        if self.door.pulse:
            self.loop.call_soon_threadsafe(self.door.pulse.cancel)
            wait_for(self.door.pulse.done, "the pulse to stop")
            on_every_thread(self.door.lanes[Lane.PAGES], lambda: None)

    def _hang_up(self, server):
        server.should_exit = True
        for listener in server.servers:
            listener.close()
        for link in [*server.server_state.connections]:
            link.transport.abort()

    async def __call__(self, scope, receive, send):
        path = scope["path"]
        is_write = path.endswith(("/moves/", "/practice/"))
        fault = self.fault if is_write else None

        async def hold_back():
            if is_write:
                self.moves_requests += 1
                await _until(self.gate)
            if "/me/daily/" in path:
                self.looks_begun += 1
                await _until(self.looks)

        async def pass_on(message):
            if message["type"] == "http.response.start":
                await hold_back()
                message["headers"] = [
                    (name, value)
                    for name, value in message["headers"]
                    if self.sets_cookies or name.lower() != b"set-cookie"
                ]
            await send(message)

        if fault != "refuse":
            await self.door(scope, receive, _lose if fault else pass_on)
        if fault:
            headers = [(b"retry-after", b"1")]
            await pass_on({"type": "http.response.start", "status": 503, "headers": headers})
            await pass_on({"type": "http.response.body", "body": AWAY})


async def _until(event):
    while not event.is_set():
        await asyncio.sleep(0.01)


async def _lose(message):
    pass
