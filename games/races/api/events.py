"""A race's stream of server-sent events."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from typing import Any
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
from games.races.api import room_replies, serializers
from games.races.api.base_hub import BaseHub
from games.races.api.hub import HUB
from games.races.api.races import is_peek, page_url
from games.races.api.room_streams import ROOM_HUB, RoomWatcher
from games.races.api.watchers import KEEP_ALIVE_SECONDS, Reader, Update, Watcher
from games.races.selectors import hosted
from games.races.selectors.audience import find_for
from games.races.services import seating

RECONNECT = b"retry: 1000\n"
CONTENT_TYPE = "text/event-stream"
HEADERS = {"Cache-Control": "no-cache, no-transform", "X-Accel-Buffering": "no"}


class Events:
    """A response's body, which the front door reads on its event loop."""

    def __init__(self, hub: BaseHub[Any], watcher: Reader, url: str) -> None:
        self.hub, self.watcher, self.url = hub, watcher, url

    async def __aiter__(self) -> AsyncIterator[bytes]:
        watcher = self.watcher
        changed, loop = asyncio.Event(), asyncio.get_running_loop()
        watcher.wake = lambda: loop.call_soon_threadsafe(changed.set)
        yield RECONNECT + self.event()
        while not watcher.is_over:
            await watcher.wait_for_news(changed)
            # A page must not take a repeat of old news for a sign of life.
            if time.monotonic() > self.hub.read_at + KEEP_ALIVE_SECONDS:
                return
            yield self.event()

    def event(self) -> bytes:
        news = json.dumps(self.watcher.news(self.url), separators=(",", ":"))
        return f"data: {news}\n\n".encode()

    def close(self) -> None:
        self.hub.forget(self.watcher)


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
    room_id = hosted.room_of(id)
    body = _of_a_room(request, room_id) if room_id else _of_a_race(request, id)
    body.watcher.token_id = token.pk if (token := request.META.get(TOKEN)) else None
    if not body.hub.admit(body.watcher):
        raise Throttled(
            KEEP_ALIVE_SECONDS, _("You have too many streams open. Close one, or poll.")
        )
    return StreamingHttpResponse(body, CONTENT_TYPE, headers=HEADERS)


def _of_a_race(request: Request, race_id: UUID) -> Events:
    player = caller(request)
    standings = find_for(player, race_id, timezone.now())
    is_present = not is_peek(request)
    standings = seating.arrive(player, standings) if player and is_present else standings
    player_id = player.pk if player else None
    watcher = Watcher(Update.of(standings), player_id, request.META["REMOTE_ADDR"])
    watcher.is_present = is_present
    return Events(HUB, watcher, page_url(request, race_id))


def _of_a_room(request: Request, room_id: UUID) -> Events:
    player, table = caller(request), hosted.table(room_id, timezone.now())
    is_screen = room_replies.is_screen(table, player, is_peek=is_peek(request))
    player_id = player.pk if player else None
    watcher = RoomWatcher(table, player_id, request.META["REMOTE_ADDR"], is_screen=is_screen)
    return Events(ROOM_HUB, watcher, room_replies.page_url(request, table))
