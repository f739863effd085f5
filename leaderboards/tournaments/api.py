from datetime import datetime
from typing import Any
from uuid import UUID

from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.models import Player
from core.routes import Lane, route
from games.api.fields import VariantField
from games.api.serializers import ErrorSerializer, SessionSerializer
from games.api.sessions import browser_of
from games.models import Verdict
from games.services.playing import current_session
from leaderboards.tournaments.models import Round
from leaderboards.tournaments.scoring import Row
from leaderboards.tournaments.selectors import standings, tournaments
from leaderboards.tournaments.services import playing

LATEST_LISTED = 50


class RoundSerializer(serializers.Serializer[Round]):
    id = serializers.UUIDField()
    number = serializers.IntegerField()
    variant = VariantField()
    state = serializers.SerializerMethodField(help_text="`coming`, `open`, `closed` or `void`.")
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField(help_text="No attempt begins from then on.")
    void_reason = serializers.CharField(allow_blank=True)
    commitment = serializers.CharField(help_text="The SHA-256 of ID:VARIANT:SEED.")
    seed = serializers.CharField(source="public_seed", allow_null=True)

    def get_state(self, round_: Round) -> str:
        return round_.state(timezone.now())


class OwnRoundSerializer(serializers.Serializer[Any]):
    round = RoundSerializer()
    session = SessionSerializer(allow_null=True)
    unranked = serializers.BooleanField(help_text="The caller, as organiser, has seen this deal.")
    held = serializers.BooleanField(help_text="Too fast to count until the organiser has looked.")
    place = serializers.IntegerField(
        allow_null=True, help_text="In the tournament, after the game."
    )
    count = serializers.IntegerField(help_text="Of entrants who have a place.")
    next = serializers.UUIDField(allow_null=True, help_text="Another round that is open to play.")


class EntrantSerializer(serializers.Serializer[Row]):
    place = serializers.IntegerField(allow_null=True)
    player = serializers.CharField(source="name")
    points = serializers.IntegerField()
    rounds = serializers.SerializerMethodField(help_text="Points in each round that is not void.")
    place_in_final = serializers.IntegerField(allow_null=True)
    disqualified = serializers.BooleanField(source="is_disqualified")

    def get_rounds(self, row: Row) -> list[int | None]:
        return [game.points if game and game.is_ranked else None for game in row.games]


class TournamentSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    league = serializers.UUIDField(source="league_id", allow_null=True)
    prize = serializers.CharField(allow_blank=True)
    rounds_counted = serializers.IntegerField()
    tie_break = serializers.CharField(help_text="`time`, `best_round` or `last_round`.")
    finalists = serializers.IntegerField()
    final = serializers.UUIDField(source="final_id", allow_null=True, help_text="A race.")
    starts_at = serializers.DateTimeField()
    confirmed_at = serializers.DateTimeField(allow_null=True, help_text="Null while provisional.")
    cancelled_at = serializers.DateTimeField(allow_null=True)


class TournamentListSerializer(serializers.Serializer[Any]):
    results = TournamentSerializer(many=True)


class TournamentTableSerializer(serializers.Serializer[Any]):
    tournament = TournamentSerializer()
    rounds = RoundSerializer(source="all_rounds", many=True)
    results = EntrantSerializer(source="rows", many=True)


@extend_schema(operation_id="tournaments_list", responses=TournamentListSerializer)
@api_view(["GET"])
def latest(request: Request) -> Response:
    """The latest 50 tournaments that the caller may see."""
    found = tournaments.visible_to(caller(request))[:LATEST_LISTED]
    return Response(TournamentListSerializer({"results": found}).data)


@extend_schema(responses=TournamentTableSerializer)
@api_view(["GET"])
def tournament(request: Request, id: UUID) -> Response:
    """A tournament, its rounds and its standings."""
    found = tournaments.find(caller(request), id)
    return Response(TournamentTableSerializer(standings.table(found, timezone.now())).data)


@extend_schema(request=None, responses={204: None, 409: ErrorSerializer})
@api_view(["POST"])
def enter(request: Request, id: UUID) -> Response:
    """Enter. Entering again changes nothing."""
    playing.enter(caller(request), tournaments.find(caller(request), id), timezone.now())
    return Response(status=204)


@extend_schema(responses=OwnRoundSerializer)
@api_view(["GET"])
def own_round(request: Request, id: UUID) -> Response:
    """A round, with the caller's attempt at it."""
    player = caller(request)
    found = tournaments.find_round(player, id)
    attempt = tournaments.attempt_in(found, player)
    session = attempt and current_session(player, attempt.session_id, timezone.now())
    seen = found.sightings.filter(player=player)
    reply = {"round": found, "session": session, "place": None, "count": 0, "next": None}
    if player and session and session.finished_at:
        seen = seen.filter(at__lt=session.finished_at)
        reply |= _after_the_game(player, found, timezone.now())
    reply |= {"unranked": seen.exists(), "held": bool(session and session.verdict == Verdict.HELD)}
    return Response(OwnRoundSerializer(reply).data)


def _after_the_game(player: Player, round_: Round, now: datetime) -> dict[str, Any]:
    table = standings.table(round_.tournament, now)
    own = table.row_of(player.pk)
    to_play = tournaments.rounds_to_play(player, now).filter(tournament=round_.tournament)
    return {
        "place": own and own.place,
        "count": sum(row.place is not None for row in table.rows),
        "next": to_play.values_list("pk", flat=True).first(),
    }


@extend_schema(
    request=None, responses={200: SessionSerializer, 201: SessionSerializer, 409: ErrorSerializer}
)
@api_view(["POST"])
def start_round(request: Request, id: UUID) -> Response:
    """Begin the caller's one attempt (201), entering them if need be, or return it (200)."""
    found = tournaments.find_round(caller(request), id)
    session, is_new = playing.start(caller(request), found, browser_of(request))
    return Response(SessionSerializer(session).data, status=201 if is_new else 200)


urlpatterns = [
    path("tournaments/", latest),
    path("tournaments/<uuid:id>/", tournament),
    path("tournaments/<uuid:id>/enter/", enter),
    path("rounds/<uuid:id>/", own_round),
    route("rounds/<uuid:id>/start/", start_round, post_lane=Lane.MOVES),
]
