from uuid import UUID

from django.http import JsonResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.identity import guest_key, starting_player
from core import handing_on
from games import game_clock
from games.api.serializers import (
    ErrorSerializer,
    MovesSerializer,
    SessionSerializer,
    StaleVersionSerializer,
    StartSerializer,
    shared,
    validated,
)
from games.engine.variants import Variant
from games.errors import NeedsASearch, StaleVersion
from games.models import Challenge, GameSession
from games.services import moving, playing, publishing, starting

NO_SUCH_SESSION = _("You have no session with that id.")


@extend_schema(
    request=StartSerializer,
    responses={200: SessionSerializer, 201: SessionSerializer, 409: ErrorSerializer},
)
@api_view(["POST"])
def start(request: Request) -> Response | JsonResponse:
    """Start a game (201), or return the attempt already made at today's daily (200)."""
    wish = validated(StartSerializer, request.data)
    try:
        challenge = _todays_challenge(request, wish["variant"]) if wish["daily"] else None
    except NeedsASearch:
        return handing_on.to_the_slow_lane()
    with starting_player(request._request) as player:
        if challenge:
            # Not the request's arrival: no wait before the cards go out is on the player's clock.
            now = timezone.now()
            session, is_new = starting.start_daily(player, challenge, now, browser_of(request))
        elif occasion := wish["occasion"]:
            session, is_new = occasion.start(player, wish["variant"], browser_of(request)), True
        else:
            deck = wish.get("deck")
            session = starting.start_practice(player, wish["variant"], deck, timezone.now())
            is_new = True
    return Response(SessionSerializer(session).data, status=201 if is_new else 200)


def _todays_challenge(request: Request, variant: Variant) -> Challenge:
    may_search = not handing_on.is_in_a_hurry(request._request)
    return publishing.todays_challenge(variant, timezone.now(), may_search=may_search)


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
def moves(request: Request, id: UUID) -> Response | JsonResponse:
    """Apply the moves in order, all or none. Sending the last request again is safe."""
    turn = turn_of(request, id)
    list(moving.make_moves([turn]))
    return reply_to(turn)


# The front door calls these two for each waiting request, and makes all their moves in between.


def turn_of(request: Request, id: UUID) -> moving.Turn:
    body = validated(MovesSerializer, request.data)
    arrival = game_clock.arrival_of(request._request.META)
    may_search = not handing_on.is_in_a_hurry(request._request)
    return moving.Turn(caller(request), id, body["version"], body["moves"], arrival, may_search)


def reply_to(turn: moving.Turn) -> Response | JsonResponse:
    match turn.error:
        case None:
            return JsonResponse(shared(SessionSerializer).to_representation(turn.session))
        case GameSession.DoesNotExist():
            raise NotFound(NO_SUCH_SESSION)
        case NeedsASearch():
            return handing_on.to_the_slow_lane()
        case StaleVersion() as stale:
            reply = {"code": stale.code, "detail": str(stale), "session": turn.session}
            return Response(StaleVersionSerializer(reply).data, status=stale.status)
        case error:
            raise error


def own_session(request: Request, session_id: UUID) -> GameSession:
    try:
        return playing.current_session(caller(request), session_id, timezone.now())
    except GameSession.DoesNotExist:
        raise NotFound(NO_SUCH_SESSION) from None


def browser_of(request: Request) -> starting.Browser:
    return starting.Browser(guest_key(request._request) or "", game_clock.arrival_of(request.META))
