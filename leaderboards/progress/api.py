from datetime import timedelta
from typing import Any

from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.identity import starting_player
from games.api.fields import VariantField
from games.api.practice import PlayedOfflineSerializer, require_owner
from games.api.serializers import ErrorSerializer, validated
from games.engine.patterns import patterns
from games.engine.variants import Variant
from leaderboards.progress.career import Badge, Career
from leaderboards.progress.models import Drill
from leaderboards.progress.selectors import records
from leaderboards.progress.selectors.badges import badges
from leaderboards.progress.selectors.careers import career
from leaderboards.progress.services import players

MOST_BOARDS = 50
LONGEST_LOOK_MS = 3_600_000


class RunSerializer(serializers.Serializer[Any]):
    variant = VariantField()
    streak = serializers.IntegerField(help_text="Days won, with missed ones covered by rest days.")
    best_streak = serializers.IntegerField()
    rest_days = serializers.IntegerField(help_text="In hand.")
    wins = serializers.IntegerField()
    best_ms = serializers.IntegerField(allow_null=True)


class BadgeSerializer(serializers.Serializer[Any]):
    badge = serializers.ChoiceField([badge.value for badge in Badge])
    earned_on = serializers.DateField()


class ProgressSerializer(serializers.Serializer[Any]):
    streaks = RunSerializer(many=True)
    badges = BadgeSerializer(many=True)


class RecentWinSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    score_ms = serializers.IntegerField()


class PracticeRecordsSerializer(serializers.Serializer[Any]):
    best_ms = serializers.DictField(
        child=serializers.IntegerField(), help_text="By grade: easy, medium, hard or ungraded."
    )
    recent = RecentWinSerializer(many=True, help_text="The last ten of twelve weeks, oldest first.")


class NewDrillSerializer(PlayedOfflineSerializer):
    variant = VariantField()
    pattern = serializers.CharField(help_text="The ranks of a pair or set, such as 37 or KKKK.")
    times_ms = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=LONGEST_LOOK_MS),
        min_length=1,
        max_length=MOST_BOARDS,
        help_text="How long it took to find, on each board.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        known = patterns(attrs["variant"])
        if attrs["pattern"].upper() not in known:
            raise serializers.ValidationError(
                {"pattern": _("Use one of %(patterns)s.") % {"patterns": ", ".join(known)}}
            )
        return attrs | {"pattern": attrs["pattern"].upper()}


class DrillSerializer(serializers.Serializer[Drill]):
    id = serializers.UUIDField()
    median_ms = serializers.IntegerField()


@extend_schema(responses=ProgressSerializer)
@api_view(["GET"])
def progress(request: Request) -> Response:
    """The caller's streaks, with their rest days, and badges."""
    player, now = caller(request), timezone.now()
    runs = (career(player, now) if player else Career()).dump()["runs"]
    earned = badges(player, now) if player else {}
    found = {
        "streaks": [run | {"variant": variant_id} for variant_id, run in runs.items()],
        "badges": [{"badge": badge, "earned_on": day} for badge, day in earned.items()],
    }
    return Response(ProgressSerializer(found).data)


@extend_schema(responses=PracticeRecordsSerializer)
@api_view(["GET"])
def practice_records(request: Request, variant: Variant) -> Response:
    """The caller's practice wins on deals that they had not seen before."""
    player = caller(request)
    found = {
        "best_ms": records.practice_bests(player, variant),
        "recent": records.recent_practice_wins(player, variant, timezone.now()),
    }
    return Response(PracticeRecordsSerializer(found).data)


@extend_schema(
    request=NewDrillSerializer,
    responses={200: DrillSerializer, 201: DrillSerializer, 409: ErrorSerializer},
)
@api_view(["POST"])
def drills(request: Request) -> Response:
    """Count a finished drill (201), unless it has been counted already (200)."""
    body = validated(NewDrillSerializer, request.data)
    require_owner(request, body.pop("owner", None))
    at = timezone.now() - timedelta(milliseconds=body.pop("age_ms"))
    with starting_player(request._request) as player:
        drill, is_new = players.record_drill(player, at=at, **body)
    return Response(DrillSerializer(drill).data, status=201 if is_new else 200)


urlpatterns = [
    path("me/progress/", progress),
    path("me/records/<variant:variant>/", practice_records),
    path("drills/", drills),
]
