from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.fields import VariantField
from games.api.serializers import validated
from games.engine.variants import HEADLINE
from leaderboards.api.serializers import RowSerializer
from leaderboards.selectors.players import account_typed_as
from leaderboards.selectors.profiles import Profile, profile


class DatedRowSerializer(RowSerializer):
    date = serializers.DateField(source="entry.challenge.date")
    title = serializers.CharField(source="entry.challenge.title", allow_blank=True)
    void_reason = serializers.CharField(
        source="entry.challenge.void_reason", allow_blank=True, help_text="Empty unless void."
    )


class ProfileSerializer(serializers.Serializer[Profile]):
    player = serializers.CharField()
    played = serializers.IntegerField()
    current_streak = serializers.IntegerField(source="streak.current")
    best_streak = serializers.IntegerField(source="streak.best")
    podiums = serializers.ListField(
        child=serializers.IntegerField(), help_text="Days ended in first, second and third place."
    )
    recent = DatedRowSerializer(many=True)


class ProfileQuerySerializer(serializers.Serializer[Any]):
    variant = VariantField(required=False, help_text="Tens if left out.")


@extend_schema(parameters=[ProfileQuerySerializer], responses=ProfileSerializer)
@api_view(["GET"])
def player(request: Request, name: str) -> Response:
    """A player's public record at one variant."""
    variant = validated(ProfileQuerySerializer, request.query_params).get("variant", HEADLINE)
    account = account_typed_as(name)
    if account is None:
        raise NotFound(_("No player has that name."))
    return Response(ProfileSerializer(profile(account, variant, timezone.now())).data)
