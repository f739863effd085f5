from typing import Any

from django.db.models import QuerySet
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.models import Player
from games import converters, days  # noqa: F401
from games.api.challenges import VARIANT_IN_PATH
from games.api.serializers import SessionSerializer, validated
from games.engine.variants import Variant
from games.models import VERDICTS_THAT_COUNT
from games.selectors.summaries import summary
from games.services import playing
from games.sprints import selectors
from games.sprints.deals import SPRINT_VARIANTS
from games.sprints.models import Best, Period
from games.sprints.services import settling


class SprintPeriodSerializer(serializers.Serializer[Any]):
    period = serializers.ChoiceField(
        Period.values,
        default="day",
        error_messages={"invalid_choice": _("Unknown period: use day, week or all.")},
    )


class SprintRowSerializer(serializers.Serializer[selectors.Row]):
    rank = serializers.IntegerField(help_text="For a guest, the rank that they would have.")
    player = serializers.CharField(source="best.player")
    cleared = serializers.IntegerField(source="best.cleared")
    reached_at = serializers.DateTimeField(source="best.reached_at", help_text="It breaks a tie.")
    listed = serializers.BooleanField(source="best.listed")
    session = serializers.UUIDField(source="best.run.session_id")


class SprintBoardSerializer(serializers.Serializer[selectors.Board]):
    count = serializers.IntegerField(source="size")
    results = SprintRowSerializer(source="rows", many=True, help_text="The first 50.")
    me = SprintRowSerializer(allow_null=True)


class SprintBestSerializer(serializers.Serializer[Best]):
    session = serializers.UUIDField(source="run.session_id")
    cleared = serializers.IntegerField()
    pace = serializers.SerializerMethodField(help_text="Pairs of milliseconds and cards cleared.")

    def get_pace(self, best: Best) -> list[list[int]]:
        return [list(point) for point in summary(best.run.session).pace()]


class OwnSprintSerializer(serializers.Serializer[Any]):
    session = SessionSerializer(allow_null=True, help_text="The latest, running or not.")
    began_ms_ago = serializers.IntegerField(allow_null=True)
    began_today = serializers.BooleanField()
    is_settled = serializers.BooleanField(help_text="It has ended, and the referee has seen it.")
    counts = serializers.BooleanField(help_text="False if it is held or disqualified.")
    day = SprintBoardSerializer(help_text="The board of the day it began on, without its rows.")
    best = SprintBestSerializer(allow_null=True, help_text="Of all time.")


@extend_schema(
    parameters=[VARIANT_IN_PATH, SprintPeriodSerializer], responses=SprintBoardSerializer
)
@cache_control(private=True, no_cache=True)
@api_view(["GET"])
def leaderboard(request: Request, variant: Variant) -> Response:
    """Each player's best sprint of today, of this week or of all time."""
    return board_reply(request, variant)


def board_reply(
    request: Request, variant: Variant, among: QuerySet[Player] | None = None
) -> Response:
    _require_sprint(variant)
    period = Period(validated(SprintPeriodSerializer, request.query_params)["period"])
    player, now = caller(request), timezone.now()
    settling.catch_up(player, now)
    board = selectors.board(variant, period, days.day_at(now), player, among)
    return Response(SprintBoardSerializer(board).data)


@extend_schema(parameters=[VARIANT_IN_PATH], responses=OwnSprintSerializer)
@cache_control(private=True, no_cache=True)
@api_view(["GET"])
def own(request: Request, variant: Variant) -> Response:
    """The caller's latest sprint, where that leaves them, and their best."""
    _require_sprint(variant)
    player, now = caller(request), timezone.now()
    settling.catch_up(player, now)
    run = selectors.latest_run(player, variant)
    game = playing.current_session(player, run.session_id, now) if run else None
    day = days.day_at(run.started_at if run else now)
    found = {
        "session": game,
        "began_ms_ago": days.milliseconds(run.started_at, now) if run else None,
        "began_today": day == days.day_at(now),
        "is_settled": bool(run and run.settled_at),
        "counts": game is None or game.verdict in VERDICTS_THAT_COUNT,
        "day": selectors.board(variant, Period.DAY, day, player, rows=0),
        "best": selectors.best_of(player, variant),
    }
    return Response(OwnSprintSerializer(found).data)


def _require_sprint(variant: Variant) -> None:
    if variant.id not in SPRINT_VARIANTS:
        raise NotFound(_("%(game)s has no sprint.") % {"game": variant.name})


urlpatterns = [
    path("sprints/<variant:variant>/leaderboard/", leaderboard),
    path("me/sprint/<variant:variant>/", own),
]
