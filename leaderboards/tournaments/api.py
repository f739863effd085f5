from datetime import datetime
from typing import Any
from uuid import UUID

from django.urls import path
from django.utils import timezone
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.views.decorators.cache import cache_control
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.models import Player
from core.routes import Lane, route
from core.watching import Fresh, Watched, fingerprint_of, for_a_program
from games.api.fields import VariantField
from games.api.serializers import ErrorSerializer, SessionSerializer, shared, validated
from games.api.sessions import browser_of
from games.models import GameSession, Verdict
from games.races.api.room_serializers import TeamSerializer
from games.services.playing import current_session
from leaderboards.tournaments.models import Round
from leaderboards.tournaments.scoring import Row
from leaderboards.tournaments.selectors import tournaments, watching
from leaderboards.tournaments.services import playing

LATEST_LISTED = 50
_RESULTS = Watched[Any](most=32)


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
    team = serializers.IntegerField(allow_null=True, help_text="Its `number`.")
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
    picks_teams = serializers.BooleanField(help_text="Otherwise entrants are dealt into any teams.")
    final = serializers.UUIDField(source="final_id", allow_null=True, help_text="A race.")
    starts_at = serializers.DateTimeField()
    confirmed_at = serializers.DateTimeField(allow_null=True, help_text="Null while provisional.")
    cancelled_at = serializers.DateTimeField(allow_null=True)


class TournamentListSerializer(serializers.Serializer[Any]):
    results = TournamentSerializer(many=True)


class TournamentTableSerializer(serializers.Serializer[Any]):
    tournament = TournamentSerializer()
    rounds = RoundSerializer(many=True)
    count = serializers.IntegerField(help_text="Of entrants.")
    teams = TeamSerializer(many=True, help_text="Best first.")
    results = serializers.SerializerMethodField(help_text="All, unless a page was asked for.")
    next = serializers.URLField(allow_null=True)
    me = EntrantSerializer(allow_null=True)
    around = EntrantSerializer(many=True, help_text="The caller's row between its neighbours.")

    @extend_schema_field(EntrantSerializer(many=True))
    def get_results(self, reply: dict[str, Any]) -> Any:
        table, number = reply["table"], reply["page"]
        rows: Any = watching.page(table, number).rows if number else table.rows
        return _RESULTS.get(
            (table.tournament.pk, number),
            lambda: table.fingerprint,
            lambda _: EntrantSerializer(rows, many=True).data,
        )


class EnteringSerializer(serializers.Serializer[Any]):
    team = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="Where entrants pick theirs."
    )


class PageNumberSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(required=False, min_value=1, help_text="Of 50 entrants.")


@extend_schema(operation_id="tournaments_list", responses=TournamentListSerializer)
@api_view(["GET"])
def latest(request: Request) -> Response:
    """The latest 50 tournaments that the caller may see."""
    found = tournaments.visible_to(caller(request))[:LATEST_LISTED]
    return Response(TournamentListSerializer({"results": found}).data)


@extend_schema(
    parameters=[PageNumberSerializer], responses={200: TournamentTableSerializer, 304: None}
)
@cache_control(private=True, no_cache=True)
@api_view(["GET"])
def tournament(request: Request, id: UUID) -> Response:
    """A tournament, its rounds and its standings. It honours If-None-Match."""
    player, now = caller(request), timezone.now()
    found = tournaments.find(player, id)
    number = validated(PageNumberSerializer, request.query_params).get("page")
    table = watching.table(found, now, for_a_program(request))
    own = table.row_of(player.pk if player else None)
    states = [each.state(now) for each in table.all_rounds]
    etag = quote_etag(fingerprint_of(table.fingerprint, states, own and own.entrant_id, number))
    if unneeded := get_conditional_response(request, etag):
        return Response(status=unneeded.status_code, headers={"ETag": etag})
    following = number and watching.page(table, number).next
    reply = {
        "table": table,
        "page": number,
        "tournament": table.tournament,
        "rounds": table.all_rounds,
        "count": len(table.rows),
        "teams": table.teams,
        "next": request.build_absolute_uri(f"?page={following}") if following else None,
        "me": own,
        "around": watching.around(table, own),
    }
    return Response(TournamentTableSerializer(reply).data, headers={"ETag": etag})


@extend_schema(request=EnteringSerializer, responses={204: None, 409: ErrorSerializer})
@api_view(["POST"])
def enter(request: Request, id: UUID) -> Response:
    """Enter. Entering again changes nothing but the team, until you have played."""
    found = tournaments.find(caller(request), id)
    team = validated(EnteringSerializer, request.data)["team"]
    playing.enter(caller(request), found, timezone.now(), team)
    return Response(status=204)


@extend_schema(responses=OwnRoundSerializer)
@api_view(["GET"])
def own_round(request: Request, id: UUID) -> Response:
    """A round, with the caller's attempt at it."""
    player = caller(request)
    found = tournaments.find_round(player, id)
    attempt = tournaments.attempt_in(found, player)
    session = attempt and current_session(player, attempt.session_id, timezone.now())
    seen_at = tournaments.saw_deal_at(found, player)
    reply = {"round": found, "session": session, "place": None, "count": 0, "next": None}
    if player and session and session.finished_at:
        seen_at = seen_at if seen_at and seen_at < session.finished_at else None
        reply |= _after_the_game(player, found, session, timezone.now())
    reply |= {"unranked": bool(seen_at), "held": bool(session and session.verdict == Verdict.HELD)}
    return Response(shared(OwnRoundSerializer).to_representation(reply))


def _after_the_game(
    player: Player, round_: Round, session: GameSession, now: datetime
) -> dict[str, Any]:
    # The round's page keeps asking. Only an organiser can have changed the games of others.
    may_lag = not tournaments.may_run(player, round_.tournament)
    table = watching.table(round_.tournament, now, Fresh.FOR_A_POLL if may_lag else Fresh.NOW)
    own = table.row_of(player.pk)
    if not (own and (own.is_barred or round_.void_reason or own.has_result(session))):
        table = watching.table(round_.tournament, now, Fresh.NOW)
        own = table.row_of(player.pk)
    may_play = own and not own.is_barred and tournaments.may_enter(player, round_.tournament)
    to_play = table.open_to(own) if own and may_play else []
    return {
        "place": own and own.place,
        "count": sum(row.place is not None for row in table.rows),
        "next": to_play[0].pk if to_play else None,
    }


@extend_schema(
    request=None, responses={200: SessionSerializer, 201: SessionSerializer, 409: ErrorSerializer}
)
@api_view(["POST"])
def start_round(request: Request, id: UUID) -> Response:
    """Begin the caller's one attempt (201), entering them if need be, or return it (200)."""
    found = tournaments.find_round(caller(request), id)
    session, is_new = playing.start(caller(request), found, browser_of(request))
    reply = shared(SessionSerializer).to_representation(session)
    return Response(reply, status=201 if is_new else 200)


urlpatterns = [
    path("tournaments/", latest),
    path("tournaments/<uuid:id>/", tournament),
    path("tournaments/<uuid:id>/enter/", enter),
    path("rounds/<uuid:id>/", own_round),
    route("rounds/<uuid:id>/start/", start_round, post_lane=Lane.STARTS),
]
