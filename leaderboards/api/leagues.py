from datetime import date
from typing import Any
from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from games.api.challenges import challenge_or_404
from games.api.serializers import ErrorSerializer, validated
from games.engine.variants import Variant
from leaderboards.api.boards import A_DAY, A_SEASON
from leaderboards.api.serializers import BoardSerializer, TableSerializer
from leaderboards.models import League
from leaderboards.models.leagues import LONGEST_NAME, validate_name
from leaderboards.periods import Period
from leaderboards.selectors import leagues as reads
from leaderboards.selectors.players import account_typed_as
from leaderboards.selectors.provisional import provisional_table
from leaderboards.services import leagues as writes


class LeagueSerializer(serializers.Serializer[League]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    owner = serializers.CharField()
    members = serializers.SerializerMethodField()
    invitation = serializers.CharField(allow_null=True, help_text="Null while it is revoked.")
    invitation_url = serializers.SerializerMethodField()

    def get_members(self, league: League) -> list[str]:
        return [str(player) for player in reads.members(league)]

    def get_invitation_url(self, league: League) -> str | None:
        path = league.invitation and reverse("invitation", args=[league.invitation])
        return path and self.context["request"].build_absolute_uri(path)


class LeagueListSerializer(serializers.Serializer[Any]):
    results = LeagueSerializer(many=True)


class NewLeagueSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME, validators=[validate_name])


class JoinSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField()


class RenewalSerializer(serializers.Serializer[Any]):
    replaces = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="The invitation to replace. With it, the request can safely be sent again.",
    )


class HeirSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()


def _reply(request: Request, league: League, status: int = 200) -> Response:
    return Response(LeagueSerializer(league, context={"request": request}).data, status=status)


@extend_schema(methods=["GET"], operation_id="leagues_list", responses=LeagueListSerializer)
@extend_schema(
    methods=["POST"],
    request=NewLeagueSerializer,
    responses={201: LeagueSerializer, 409: ErrorSerializer},
)
@api_view(["GET", "POST"])
def leagues(request: Request) -> Response:
    """List the caller's leagues, or found one. Founding one's own again returns it."""
    if request.method == "POST":
        name = validated(NewLeagueSerializer, request.data)["name"]
        return _reply(request, writes.create(caller(request), name), 201)
    found = {"results": reads.leagues_of(caller(request))}
    return Response(LeagueListSerializer(found, context={"request": request}).data)


@extend_schema(request=JoinSerializer, responses={200: LeagueSerializer, 409: ErrorSerializer})
@api_view(["POST"])
def join(request: Request) -> Response:
    """Join by the secret at the end of an invitation link."""
    invitation = validated(JoinSerializer, request.data)["invitation"]
    return _reply(request, writes.join(caller(request), invitation))


@extend_schema(responses=LeagueSerializer)
@api_view(["GET"])
def league(request: Request, id: UUID) -> Response:
    """One of the caller's leagues."""
    return _reply(request, reads.league_of(caller(request), id))


@extend_schema(methods=["POST"], request=RenewalSerializer, responses={200: LeagueSerializer})
@extend_schema(methods=["DELETE"], request=None, responses={200: LeagueSerializer})
@api_view(["POST", "DELETE"])
def invitation(request: Request, id: UUID) -> Response:
    """Replace the invitation link (POST) or revoke it (DELETE). For the owner."""
    player, inviting = caller(request), request.method == "POST"
    found = reads.league_of(player, id)
    renewal = validated(RenewalSerializer, request.data) if inviting else {}
    return _reply(request, writes.set_invitation(found, player, inviting=inviting, **renewal))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def member(request: Request, id: UUID, name: str) -> Response:
    """Leave, by naming oneself; or, as the owner, remove a member. Either may be sent again."""
    player = caller(request)
    if player and player == account_typed_as(name):
        writes.leave_if_member(id, player)
    else:
        writes.remove(reads.league_of(player, id), player, name)
    return Response(status=204)


@extend_schema(request=HeirSerializer, responses=LeagueSerializer)
@api_view(["POST"])
def owner(request: Request, id: UUID) -> Response:
    """Hand the league over to another member."""
    found = reads.league_of(caller(request), id)
    heir = validated(HeirSerializer, request.data)["player"]
    return _reply(request, writes.hand_over(found, caller(request), heir))


@extend_schema(parameters=A_DAY, responses=BoardSerializer)
@api_view(["GET"])
def day_board(request: Request, id: UUID, day: date, variant: Variant) -> Response:
    """The members' results at one challenge, ranked among themselves."""
    player = caller(request)
    board = reads.league_board(reads.league_of(player, id), challenge_or_404(day, variant), player)
    return Response(BoardSerializer(board).data)


@extend_schema(parameters=A_SEASON, responses=TableSerializer)
@api_view(["GET"])
def season(request: Request, id: UUID, period: Period, day: date, variant: Variant) -> Response:
    """The members' points in a season, ranked among themselves."""
    player = caller(request)
    found = reads.league_of(player, id)
    table = reads.league_table(found, variant, period, day, player)
    so_far = provisional_table(variant, period, day, player, league=found)
    return Response(TableSerializer(table, context={"provisional": so_far}).data)
