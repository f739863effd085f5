"""The ASGI layer in front of Django's WSGI handler. Whatever only waits, waits here.

It reads a request's body, stamps the time, and hands the request to a lane. So a slow sender, a
slow reader and an idle stream hold no thread, and a move is timed before any queue.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.contrib import auth
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import DatabaseError, close_old_connections

from accounts.logins import SessionStore
from config.hosting import open_files, pulse, refused_moves, wsgi_bridge
from config.hosting.lanes import Crew, open_lanes
from config.hosting.move_queue import MoveQueue
from config.hosting.wsgi_bridge import Reply
from config.http import body_limits, errors, language
from core import handing_on
from core.routes import Lane, Needs, Upload, match_for, needs_of
from games import game_clock, moves_in_hand

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

BODY_SECONDS = 10
UPLOAD_SECONDS = 120
# They are read into memory.
UPLOADS_AT_ONCE = 4
READS = ("GET", "HEAD")
STATIC_FILE = Needs(lane=Lane.FILES)
CLOSE = (b"connection", b"close")


class SenderLeft(Exception):
    pass


class FrontDoor:
    def __init__(self, django: WSGIHandler) -> None:
        self.django = django
        self.lanes = open_lanes()
        self.moves = MoveQueue(self.lanes[Lane.MOVES], self.lanes[Lane.STARTS])
        self.crowd = open_files.Crowd()
        self.uploads = asyncio.Semaphore(UPLOADS_AT_ONCE)
        self.pulse: asyncio.Task[None] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        if self.pulse is None or self.pulse.done():
            self.pulse = asyncio.create_task(pulse.keep_beating(self.lanes[Lane.PAGES]))
        environ = wsgi_bridge.environ_of(scope)
        needs = _needs_at(scope["path"], environ)
        crew = self.lanes[needs.lane_for(scope["method"])]
        with self.crowd:
            try:
                reply = await self._reply_to(environ, crew, needs.upload, receive)
            except SenderLeft:
                return
            if self.crowd.is_short_of_files() and CLOSE not in reply.headers:
                reply.headers.append(CLOSE)
            start = {"status": reply.status, "headers": reply.headers}
            await send({"type": "http.response.start", **start})
            if reply.stream is None:
                await send({"type": "http.response.body", "body": reply.body})
            else:
                await _stream_until_the_reader_leaves(reply, crew, receive, send)

    async def _reply_to(
        self, environ: WSGIEnvironment, crew: Crew, upload: Upload | None, receive: Receive
    ) -> Reply:
        if self.crowd.is_too_many():
            return _refusal(errors.too_busy, environ)
        try:
            is_upload = upload and await _may_upload(environ, crew, upload)
        except (TimeoutError, DatabaseError):
            return _refusal(errors.too_busy, environ)
        if not is_upload:
            return await self._read_and_answer(environ, crew, None, receive)
        if self.uploads.locked():
            return _refusal(errors.too_busy, environ)
        async with self.uploads:
            return await self._read_and_answer(environ, crew, upload, receive)

    async def _read_and_answer(
        self, environ: WSGIEnvironment, crew: Crew, upload: Upload | None, receive: Receive
    ) -> Reply:
        try:
            if environ["REQUEST_METHOD"] not in READS:
                async with asyncio.timeout(UPLOAD_SECONDS if upload else BODY_SECONDS):
                    await _read_body(environ, body_limits.limit_with(upload), receive)
        except TimeoutError:
            return _refusal(errors.too_slow, environ)
        if crew is not self.lanes[Lane.MOVES]:
            environ[game_clock.ARRIVAL] = game_clock.stamp()
            return await self._answer_or_hand_on(environ, crew)
        moves_in_hand.take(environ)
        refused_moves.restore_arrival(environ)
        reply = await self._answer_or_hand_on(environ, crew)
        # One that is refused will be sent again, and keeps its time.
        if reply.status != HTTPStatus.SERVICE_UNAVAILABLE:
            moves_in_hand.let_go(environ)
        return reply

    async def _answer_or_hand_on(self, environ: WSGIEnvironment, crew: Crew) -> Reply:
        if crew in (self.lanes[Lane.MOVES], self.lanes[Lane.STARTS]):
            # On a copy, since middleware writes in it.
            reply = await self._answer(environ | {handing_on.IN_A_HURRY: True}, crew)
            if reply.status != handing_on.HANDED_ON:
                return reply
            environ["wsgi.input"].seek(0)
            crew = self.lanes[Lane.SLOW]
        return await self._answer(environ, crew)

    async def _answer(self, environ: WSGIEnvironment, crew: Crew) -> Reply:
        if crew is self.lanes[Lane.MOVES]:
            return await self._answer_move(environ, crew)

        is_read = environ["REQUEST_METHOD"] in READS
        work = crew.submit(wsgi_bridge.answer, self.django, environ)
        try:
            async with asyncio.timeout(crew.patience):
                return await asyncio.wrap_future(work)
        except TimeoutError:
            # A write that has begun is seen through, unless it is a start: that can be repeated.
            never_began = work.cancel()
            if never_began or is_read or crew is self.lanes[Lane.STARTS]:
                return _refusal(errors.too_busy, environ)
            return await asyncio.wrap_future(work)

    async def _answer_move(self, environ: WSGIEnvironment, crew: Crew) -> Reply:
        try:
            async with asyncio.timeout(crew.patience):
                reply = await self.moves.submit(environ)
        except TimeoutError:
            # Even if it has begun, since a move is safe to send again.
            reply = _refusal(errors.too_busy, environ)
        if reply.status == HTTPStatus.SERVICE_UNAVAILABLE:
            reply.headers.append(refused_moves.receipt(environ))
        return reply


def _needs_at(path: str, environ: WSGIEnvironment) -> Needs:
    if path.startswith(settings.STATIC_URL):
        return STATIC_FILE
    match = environ[wsgi_bridge.MATCH] = match_for(path)
    return needs_of(match)


async def _may_upload(environ: WSGIEnvironment, crew: Crew, upload: Upload) -> bool:
    """Asked before the body is read, so that a stranger cannot take up a place."""
    if environ["REQUEST_METHOD"] != "POST":
        return False
    async with asyncio.timeout(crew.patience):
        return await asyncio.wrap_future(crew.submit(_has_permission, environ, upload.permission))


def _has_permission(environ: WSGIEnvironment, permission: str) -> bool:
    request = WSGIRequest(environ.copy())
    login = request.COOKIES.get(settings.COOKIE_PREFIX + settings.SESSION_COOKIE_NAME)
    request.session = SessionStore(login)
    try:
        return auth.get_user(request).has_perm(permission)
    finally:
        close_old_connections()


async def _read_body(environ: WSGIEnvironment, limit: int, receive: Receive) -> None:
    """Past the limit it reads no more, and Django refuses the request by its length."""
    stated = environ.get("CONTENT_LENGTH", "")
    if stated.isdecimal() and int(stated) > limit:
        return
    body, more = bytearray(), True
    while more and len(body) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise SenderLeft
        body += message.get("body", b"")
        more = message.get("more_body", False)
    environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}


def _refusal(error: Callable[[Any], Any], environ: WSGIEnvironment) -> Reply:
    # A copy, since a thread may still be at work on the request.
    response = language.early_refusal(error, WSGIRequest(environ | {"wsgi.input": BytesIO()}))
    reply = wsgi_bridge.whole(response)
    reply.headers.append(CLOSE)
    return reply


async def _stream_until_the_reader_leaves(
    reply: Reply, crew: Crew, receive: Receive, send: Send
) -> None:
    async def reader_leaves() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    streaming = asyncio.create_task(_stream(reply, crew, send))
    watching = asyncio.create_task(reader_leaves())
    try:
        await asyncio.wait([streaming, watching], return_when=asyncio.FIRST_COMPLETED)
        if streaming.done():
            streaming.result()
    finally:
        streaming.cancel()
        watching.cancel()


async def _stream(reply: Reply, crew: Crew, send: Send) -> None:
    """An asynchronous body runs here, with no thread. Any other is read in pieces, in its lane."""
    more = {"type": "http.response.body", "more_body": True}
    reading = None
    try:
        if reply.stream.is_async:
            async for chunk in reply.stream:
                await send(more | {"body": chunk})
        else:
            while reply.stream is not None:
                await send(more | {"body": reply.body})
                reading = crew.submit(reply.read_on)
                await asyncio.wrap_future(reading)
        await send({"type": "http.response.body", "body": reply.body})
    finally:
        if reading and not reading.done():
            reading.add_done_callback(lambda _: reply.close())
        elif reply.stream is not None:
            crew.submit(reply.close)
