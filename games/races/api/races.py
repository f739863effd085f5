from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.identity import TOKEN, starting_player
from accounts.models import Player
from core import throttling
from games.api.serializers import ErrorSerializer, SessionSerializer, validated
from games.api.sessions import browser_of
from games.races import code_limit, errors
from games.races.api import room_replies, serializers
from games.races.api.room_serializers import JoiningSerializer, NextRaceSerializer
from games.races.api.serializers import RaceSerializer
from games.races.models import Kind
from games.races.selectors import hosted
from games.races.selectors.audience import find_for, require_open_to
from games.races.services import (
    dealing,
    hosting,
    members,
    moderation,
    opening,
    rank_notices,
    seating,
    settling,
)
from games.races.standings import Standings
from games.services import playing
from games.services.publishing import winnable_seed

RACE_OR_REFUSAL = {200: RaceSerializer, 409: ErrorSerializer}


@extend_schema(
    request=serializers.OpeningSerializer, responses=RACE_OR_REFUSAL | {201: RaceSerializer}
)
@api_view(["POST"])
def open_race(request: Request) -> Response:
    """Open a room, a challenge or a quick race (201), or join the quick race that waits (200)."""
    wish = validated(serializers.OpeningSerializer, request.data)
    limit_openings(request)
    variant, is_new = wish["variant"], True
    seed = winnable_seed(variant)
    if wish["hosted"]:
        with starting_player(request._request) as host:
            room = hosting.open_room(host, variant, seed, timezone.now())
        code_limit.note_known(request.META["REMOTE_ADDR"], room)
        return room_replies.to_the_host(request, room.id, host, status=201)
    with starting_player(request._request) as player:
        now = timezone.now()
        if wish["quick"]:
            race, is_new = opening.quick_race(player, variant, seed, now)
        else:
            kind = Kind.ROOM if wish["live"] else Kind.CHALLENGE
            race = opening.open_race(player, kind, variant, seed, now, rated=wish["rated"])
    return reply_with(request, race.id, player, status=201 if is_new else 200)


@extend_schema(parameters=[serializers.LookingSerializer], responses=RaceSerializer)
@api_view(["GET"])
def race(request: Request, id: UUID) -> Response:
    """A race. Once a live one has begun, a racer who asks is handed their cards."""
    if room_id := hosted.room_of(id):
        return room_replies.look(request, room_id, is_peek=is_peek(request))
    player, now = caller(request), timezone.now()
    standings = settling.catch_up_unless_busy(find_for(player, id, now))
    if player and not is_peek(request):
        if dealing.is_due(player, standings):
            with starting_player(request._request) as player:
                dealing.deal_if_due(player, id, now, browser_of(request))
            return reply_with(request, id, player)
        if not standings.race.is_live:
            rank_notices.withdraw(player, standings.race)
        standings = seating.arrive(player, standings)
    return _reply(request, standings, player)


@extend_schema(request=JoiningSerializer, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def join(request: Request, id: UUID) -> Response:
    """Take a seat. Joining again changes nothing."""
    if room_id := hosted.room_of(id):
        wish = validated(JoiningSerializer, request.data)
        with starting_player(request._request) as player:
            members.join(player, room_id, timezone.now(), **wish)
        return room_replies.to_a_player(request, room_id, player)
    require_open_to(caller(request), id)
    with starting_player(request._request) as player:
        seating.join(player, id, timezone.now())
    return reply_with(request, id, player)


@extend_schema(request=None, responses=RaceSerializer)
@api_view(["POST"])
def leave(request: Request, id: UUID) -> Response:
    """Give up the seat. After the cards are handed over, this ends the caller's game."""
    if room_id := hosted.room_of(id):
        members.leave(caller(request), room_id, timezone.now())
        return room_replies.to_a_player(request, room_id, caller(request))
    require_open_to(caller(request), id)
    seating.leave(caller(request), id, timezone.now())
    return reply_with(request, id, caller(request))


@extend_schema(request=None, responses=RaceSerializer)
@api_view(["POST"])
def step_out(request: Request, id: UUID) -> Response:
    """Say that the page has closed before the start. Any look at the race takes that back."""
    if room_id := hosted.room_of(id):
        return room_replies.look(request, room_id, is_peek=True)
    require_open_to(caller(request), id)
    seating.step_out(caller(request), id, timezone.now())
    return reply_with(request, id, caller(request))


@extend_schema(request=None, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def start(request: Request, id: UUID) -> Response:
    """Begin a room's countdown. After it, or in a challenge, take the cards."""
    if room_id := hosted.room_of(id):
        return room_replies.start(request, room_id)
    require_open_to(caller(request), id)
    with starting_player(request._request) as player:
        dealing.start(player, id, timezone.now(), browser_of(request))
    return reply_with(request, id, player)


@extend_schema(request=NextRaceSerializer, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def rematch(request: Request, id: UUID) -> Response:
    """The room's next race, the same one for every caller, with the caller in it.

    In a hosted room, its host opens the next heat, or changes the game of the one that waits.
    """
    limit_openings(request)
    if room_id := hosted.room_of(id):
        wish, now = validated(NextRaceSerializer, request.data), timezone.now()
        variant = wish.get("variant") or hosted.table(room_id, now).race.rules
        hosting.open_next_heat(caller(request), room_id, variant, winnable_seed(variant), now)
        return room_replies.to_the_host(request, room_id)
    last = settling.catch_up(find_for(caller(request), id, timezone.now())).race
    seed = winnable_seed(last.rules)
    with starting_player(request._request) as player:
        following = opening.rematch(player, last, seed, timezone.now())
    return reply_with(request, following.id, player)


@extend_schema(request=serializers.NamedRacerSerializer, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def remove(request: Request, id: UUID) -> Response:
    """As the host, turn someone out of the room and its rematches."""
    require_open_to(caller(request), id)
    name = validated(serializers.NamedRacerSerializer, request.data)["player"]
    if room_id := hosted.room_of(id):
        members.remove(caller(request), room_id, name, timezone.now())
        return room_replies.to_the_host(request, room_id)
    seating.remove(caller(request), id, name, timezone.now())
    return reply_with(request, id, caller(request))


@extend_schema(request=serializers.RatedSerializer, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def rated(request: Request, id: UUID) -> Response:
    """As the host, say before the start whether the race is rated."""
    require_open_to(caller(request), id)
    wish = validated(serializers.RatedSerializer, request.data)
    if hosted.room_of(id):
        raise errors.NeverRated(_("A hosted room is never rated."))
    seating.set_rated(caller(request), id, timezone.now(), rated=wish["rated"])
    return reply_with(request, id, caller(request))


@extend_schema(
    request=serializers.RacerReportSerializer, responses={204: None, 409: ErrorSerializer}
)
@api_view(["POST"])
def report(request: Request, id: UUID) -> Response:
    """Ask a moderator to look at another racer's finished game."""
    require_open_to(caller(request), id)
    body = validated(serializers.RacerReportSerializer, request.data)
    moderation.report(caller(request), id, body["player"], body["reason"], timezone.now())
    return Response(status=204)


def is_peek(request: Request) -> bool:
    asked = validated(serializers.LookingSerializer, request.query_params)["peek"]
    return bool(asked) or TOKEN in request.META


def limit_openings(request: Request) -> None:
    if not opening.may_open_another(caller(request), request.META["REMOTE_ADDR"]):
        raise Throttled(throttling.seconds_left(), _("You have opened many races in a minute."))


def page_url(request: Request, race_id: UUID) -> str:
    return request.build_absolute_uri(reverse("race", args=[race_id]))


def reply_with(
    request: Request, race_id: UUID, player: Player | None, status: int = 200
) -> Response:
    return _reply(request, find_for(player, race_id, timezone.now()), player, status)


def _reply(
    request: Request, standings: Standings, player: Player | None, status: int = 200
) -> Response:
    player_id, now = player.pk if player else None, standings.now
    seat, session = standings.seat_of(player_id), None
    if seat and seat.session_id:
        game = playing.current_session(player, seat.session_id, now)
        session = SessionSerializer().to_representation(game)
    own = serializers.for_viewer(standings, player_id, page_url(request, standings.race.id), now)
    return Response(serializers.for_everyone(standings) | own | {"session": session}, status)
