"""Answering for a hosted room. The id of any of its heats stands for the room as it now is."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.identity import starting_player
from accounts.models import Player
from games import days
from games.api.serializers import SessionSerializer, shared
from games.api.sessions import browser_of
from games.races import errors
from games.races.api.room_serializers import as_seen
from games.races.room_table import RoomTable
from games.races.selectors import hosted
from games.races.services import hosting, members
from games.races.standings import Phase, State
from games.services import playing


def look(request: Request, room_id: UUID, *, is_peek: bool) -> Response:
    player, table = caller(request), hosted.table(room_id, timezone.now())
    if not is_peek and _is_due(player, table):
        return _deal(request, table)
    return _reply(request, table, player, whole=is_screen(table, player, is_peek=is_peek))


def is_screen(table: RoomTable, player: Player | None, *, is_peek: bool) -> bool:
    """A host who also plays is a phone like any other, except where they only look."""
    player_id = player.pk if player else None
    return table.is_hosted_by(player_id) and (is_peek or not table.line_of(player_id))


def start(request: Request, room_id: UUID) -> Response:
    player, now = caller(request), timezone.now()
    table = hosted.table(room_id, now)
    player_id = player.pk if player else None
    if _is_due(player, table):
        return _deal(request, table)
    if table.phase == Phase.WAITING or not (own := table.line_of(player_id)):
        hosting.start(player, room_id, now)
        return to_the_host(request, room_id)
    if table.state_of(own) == State.ABSENT and not table.is_hosted_by(player_id):
        raise errors.TooLate(_("This heat has begun without you. You are in the next."))
    return _reply(request, table, player)


def _is_due(player: Player | None, table: RoomTable) -> bool:
    own = table.line_of(player.pk if player else None)
    return bool(own and table.phase == Phase.RUNNING and table.state_of(own) == State.READY)


def _deal(request: Request, table: RoomTable) -> Response:
    """All but the cards is made ready first, since what follows the deal is on the clock."""
    player = caller(request)
    seen = as_seen(table, player.pk if player else None, whole=False)
    seen |= just_now(table, page_url(request, table), timezone.now())
    with starting_player(request._request) as player:
        game = members.take_cards(player, table.race.id, browser_of(request))
    if game:
        seen["racers"] = [
            racer | {"state": State.PLAYING} if racer["player"] == seen["you"] else racer
            for racer in seen["racers"]
        ]
    return Response(seen | {"session": game and shared(SessionSerializer).to_representation(game)})


def to_a_player(request: Request, room_id: UUID, player: Player | None) -> Response:
    return _reply(request, hosted.table_after_writing(room_id, timezone.now()), player)


def to_the_host(
    request: Request, room_id: UUID, host: Player | None = None, status: int = 200
) -> Response:
    table = hosted.table_after_writing(room_id, timezone.now())
    reply = _reply(request, table, host or caller(request), whole=True)
    reply.status_code = status
    return reply


def _reply(
    request: Request, table: RoomTable, player: Player | None, *, whole: bool = False
) -> Response:
    player_id, now, session = player.pk if player else None, timezone.now(), None
    own = table.line_of(player_id)
    if own and own.seat and own.seat.session_id:
        game = playing.current_session(player, own.seat.session_id, now)
        session = shared(SessionSerializer).to_representation(game)
    seen = as_seen(table, player_id, whole=whole)
    return Response(seen | just_now(table, page_url(request, table), now) | {"session": session})


def page_url(request: Request, table: RoomTable) -> str:
    return request.build_absolute_uri(reverse("room", args=[table.room.id]))


def just_now(table: RoomTable, url: str, now: datetime) -> dict[str, Any]:
    starts_at = table.race.starts_at
    return {"url": url, "starts_in_ms": starts_at and days.milliseconds(now, starts_at)}
