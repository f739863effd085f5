from typing import Any
from uuid import UUID

from django.http import JsonResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, authentication_classes
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import PlayerAuthentication, caller
from accounts.identity import ensure_player, guest_key
from accounts.models import Player
from games.api.serializers import (
    ErrorSerializer,
    MovesSerializer,
    SessionSerializer,
    StaleVersionSerializer,
    StartSerializer,
    validated,
)
from games.errors import StaleVersion
from games.models import GameSession
from games.services import playing, publishing, session_rows, starting

NO_SUCH_SESSION = "You have no session with that id."
GLIMPSE = "tens.glimpse"


class GlimpsingAuthentication(PlayerAuthentication):
    """Reads the game along with the login, which saves every move a round trip."""

    def authenticate(self, request: Any) -> tuple[Player, None] | None:
        session_id = request.parser_context["kwargs"]["id"]
        request.META[GLIMPSE] = session_rows.read(session_id, request.session)
        return super().authenticate(request)


@extend_schema(
    request=StartSerializer,
    responses={200: SessionSerializer, 201: SessionSerializer, 409: ErrorSerializer},
)
@api_view(["POST"])
def start(request: Request) -> Response:
    """Start practice or today's daily (201), or return the attempt already made (200)."""
    wish = validated(StartSerializer, request.data)
    player = ensure_player(request._request)
    if wish["daily"]:
        challenge = publishing.todays_challenge(wish["variant"], timezone.now())
        # The time is read again, so that publishing never runs on the player's clock.
        session, is_new = starting.start_daily(
            player, challenge, timezone.now(), guest_key(request._request) or ""
        )
    else:
        session = starting.start_practice(player, wish["variant"], wish.get("deck"), timezone.now())
        is_new = True
    return Response(SessionSerializer(session).data, status=201 if is_new else 200)


@extend_schema(responses=SessionSerializer)
@api_view(["GET"])
def session(request: Request, id: UUID) -> Response:
    """One of the caller's sessions."""
    return Response(SessionSerializer(own_session(request, id)).data)


@extend_schema(
    request=MovesSerializer,
    responses={200: SessionSerializer, 409: StaleVersionSerializer, 422: ErrorSerializer},
)
@api_view(["POST"])
@authentication_classes([GlimpsingAuthentication])
def moves(request: Request, id: UUID) -> Response | JsonResponse:
    """Apply the moves in order, all or none. Sending the last request again is safe."""
    body, glimpse = validated(MovesSerializer, request.data), request.META[GLIMPSE]
    # Only once the body is in, or a player could send the headers early and the move at leisure.
    now = timezone.now()
    try:
        session = playing.make_moves(
            caller(request), id, body["version"], body["moves"], now, glimpse
        )
    except GameSession.DoesNotExist:
        raise NotFound(NO_SUCH_SESSION) from None
    except StaleVersion as stale:
        reply = {"code": stale.code, "detail": str(stale), "session": own_session(request, id)}
        return Response(StaleVersionSerializer(reply).data, status=stale.status)
    return JsonResponse(SessionSerializer().to_representation(session))


def own_session(request: Request, session_id: UUID) -> GameSession:
    try:
        return playing.current_session(caller(request), session_id, timezone.now())
    except GameSession.DoesNotExist:
        raise NotFound(NO_SUCH_SESSION) from None
