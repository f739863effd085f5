"""A race's stream of server-sent events."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from uuid import UUID

from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import Throttled
from rest_framework.request import Request

from accounts.api.authentication import caller
from accounts.identity import TOKEN
from games.races.api import serializers
from games.races.api.hub import HUB
from games.races.api.races import is_peek, page_url
from games.races.api.watchers import Update, Watcher
from games.races.selectors.audience import find_for
from games.races.services import seating

# The race is sent again after so long a silence, which tells a page that its stream is alive.
KEEP_ALIVE_SECONDS = 10
RECONNECT = b"retry: 1000\n"
CONTENT_TYPE = "text/event-stream"
HEADERS = {"Cache-Control": "no-cache, no-transform", "X-Accel-Buffering": "no"}


class Events:
    """A response's body, which the front door reads on its event loop."""

    def __init__(self, watcher: Watcher, url: str) -> None:
        self.watcher, self.url = watcher, url

    async def __aiter__(self) -> AsyncIterator[bytes]:
        watcher = self.watcher
        changed, loop = asyncio.Event(), asyncio.get_running_loop()
        watcher.wake = lambda: loop.call_soon_threadsafe(changed.set)
        yield RECONNECT + self.event()
        while not watcher.is_over:
            with suppress(TimeoutError):
                async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                    await changed.wait()
            changed.clear()
            # A page must not take a repeat of old news for a sign of life.
            if time.monotonic() > HUB.read_at + KEEP_ALIVE_SECONDS:
                return
            yield self.event()

    def event(self) -> bytes:
        standings, public = self.watcher.latest
        own = serializers.for_viewer(standings, self.watcher.player_id, self.url, timezone.now())
        return f"data: {json.dumps(public | own, separators=(',', ':'))}\n\n".encode()

    def close(self) -> None:
        HUB.forget(self.watcher)


@extend_schema(
    parameters=[serializers.LookingSerializer],
    responses={
        (200, CONTENT_TYPE): OpenApiResponse(
            serializers.EVENT, "An event at once, and after every change."
        )
    },
)
@api_view(["GET"])
def events(request: Request, id: UUID) -> StreamingHttpResponse:
    """The race at once, and after every change. The stream ends after five minutes: reconnect."""
    player = caller(request)
    standings = find_for(player, id, timezone.now())
    is_present = not is_peek(request)
    standings = seating.arrive(player, standings) if player and is_present else standings
    player_id = player.pk if player else None
    watcher = Watcher(Update.of(standings), player_id, request.META["REMOTE_ADDR"])
    watcher.is_present = is_present
    watcher.token_id = token.pk if (token := request.META.get(TOKEN)) else None
    if not HUB.admit(watcher):
        raise Throttled(
            KEEP_ALIVE_SECONDS, _("You have too many streams open. Close one, or poll.")
        )
    return StreamingHttpResponse(
        Events(watcher, page_url(request, id)), CONTENT_TYPE, headers=HEADERS
    )
