from datetime import date
from typing import Any

from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from core.watching import for_a_program
from games.api.challenges import DAY_IN_PATH, VARIANT_IN_PATH, challenge_or_404
from games.api.serializers import validated
from games.engine.variants import Variant
from games.selectors.timelines import Pace
from leaderboards.api.serializers import BoardSerializer, PageSerializer, TableSerializer
from leaderboards.periods import SEASONS, Period
from leaderboards.selectors.boards import board
from leaderboards.selectors.ghosts import KINDS, Ghost, ghosts
from leaderboards.selectors.provisional import provisional_table
from leaderboards.selectors.seasons import season_table

A_DAY = [DAY_IN_PATH, VARIANT_IN_PATH]
A_SEASON = [OpenApiParameter("period", str, "path", enum=[*map(str, SEASONS)]), *A_DAY]


class PaceSerializer(serializers.Serializer[Pace]):
    at_ms = serializers.IntegerField(help_text="With the penalties paid so far.")
    cleared = serializers.IntegerField()


class GhostSerializer(serializers.Serializer[Ghost]):
    kind = serializers.ChoiceField(KINDS)
    player = serializers.CharField(source="entry.player")
    won = serializers.BooleanField(source="entry.won")
    score_ms = serializers.IntegerField(source="entry.score_ms")
    pace = PaceSerializer(many=True)


class GhostListSerializer(serializers.Serializer[Any]):
    results = GhostSerializer(many=True)


@extend_schema(parameters=[*A_DAY, PageSerializer], responses={200: BoardSerializer, 304: None})
@conditional_page
@cache_control(private=True, no_cache=True)
@api_view(["GET"])
def leaderboard(request: Request, day: date, variant: Variant) -> Response:
    """A page of a challenge's board, and where the caller stands. It honours If-None-Match."""
    after = validated(PageSerializer, request.query_params).get("after")
    found = board(challenge_or_404(day, variant), caller(request), after, for_a_program(request))
    return Response(BoardSerializer(found, context={"request": request}).data)


@extend_schema(parameters=[*A_SEASON, PageSerializer], responses={200: TableSerializer, 304: None})
@conditional_page
@cache_control(private=True, no_cache=True)
@api_view(["GET"])
def season(request: Request, period: Period, day: date, variant: Variant) -> Response:
    """The week or month that holds this day, or all time. It honours If-None-Match."""
    after = validated(PageSerializer, request.query_params).get("after")
    viewer, fresh = caller(request), for_a_program(request)
    table = season_table(variant, period, day, viewer, after)
    so_far = None if after else provisional_table(variant, period, day, viewer, fresh=fresh)
    return Response(
        TableSerializer(table, context={"request": request, "provisional": so_far}).data
    )


@extend_schema(parameters=A_DAY, responses=GhostListSerializer)
@api_view(["GET"])
def rivals(request: Request, day: date, variant: Variant) -> Response:
    """Games to race against: the leader's, the median, and those of the caller's league mates."""
    found = ghosts(challenge_or_404(day, variant), caller(request))
    return Response(GhostListSerializer({"results": found}).data)
