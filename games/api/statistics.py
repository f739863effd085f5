from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from games.api.fields import VariantField
from games.api.serializers import validated
from games.engine.variants import VARIANTS
from games.selectors.statistics import MODES, Record, Result, records


class ResultSerializer(serializers.Serializer[Result]):
    date = serializers.DateField()
    won = serializers.BooleanField()
    score_ms = serializers.IntegerField()


class RecordSerializer(serializers.Serializer[Record]):
    variant = VariantField()
    mode = serializers.ChoiceField(MODES)
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)
    best_ms = serializers.IntegerField(allow_null=True)
    median_ms = serializers.IntegerField(allow_null=True)
    current_streak = serializers.IntegerField(source="streak.current")
    best_streak = serializers.IntegerField(source="streak.best")
    games = ResultSerializer(source="results", many=True)


class StatisticsSerializer(serializers.Serializer[Any]):
    results = RecordSerializer(many=True)


class StatisticsQuerySerializer(serializers.Serializer[Any]):
    variant = VariantField(required=False)
    mode = serializers.ChoiceField(MODES, required=False)


@extend_schema(parameters=[StatisticsQuerySerializer], responses=StatisticsSerializer)
@api_view(["GET"])
def statistics(request: Request) -> Response:
    """The caller's record for each variant, dailies and practice apart."""
    query = validated(StatisticsQuerySerializer, request.query_params)
    found = [
        record
        for (variant, mode), record in records(caller(request), timezone.now()).items()
        if query.get("variant") in (None, VARIANTS[variant]) and query.get("mode", mode) == mode
    ]
    return Response(StatisticsSerializer({"results": found}).data)
