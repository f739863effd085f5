from uuid import UUID

from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from core.routes import route
from games.api.fields import VariantField
from games.races.selectors.audience import find_for
from games.races.selectors.history import HeadToHead
from games.races.services import settling
from leaderboards.ratings import selectors as ratings
from leaderboards.ratings.models import RatingChange
from leaderboards.selectors.players import account_typed_as


class RungSerializer(serializers.Serializer[ratings.Rung]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null while it is provisional.")
    player = serializers.CharField(source="rating.player")
    rating = serializers.IntegerField(source="rating.points")
    races = serializers.IntegerField(source="rating.races")


class LadderSerializer(serializers.Serializer[ratings.Ladder]):
    results = RungSerializer(source="ranked", many=True)
    provisional = RungSerializer(many=True)
    me = RungSerializer(allow_null=True)


class RatingChangeSerializer(serializers.Serializer[RatingChange]):
    at = serializers.DateTimeField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()


class PastRaceSerializer(serializers.Serializer[ratings.PastRace]):
    variant = VariantField(source="racer.race.variant")
    starts_at = serializers.DateTimeField(source="racer.race.starts_at")
    place = serializers.IntegerField(source="racer.place")
    racers = serializers.IntegerField(source="racer.race.field_size")
    change = RatingChangeSerializer(allow_null=True)


class HeadToHeadSerializer(serializers.Serializer[HeadToHead]):
    ahead = serializers.IntegerField(help_text="Races in which they were ahead of the caller.")
    behind = serializers.IntegerField()


class RacingRecordSerializer(serializers.Serializer[ratings.RacingRecord]):
    rating = RungSerializer(source="rung", allow_null=True)
    history = RatingChangeSerializer(many=True)
    recent = PastRaceSerializer(many=True)
    head_to_head = HeadToHeadSerializer(allow_null=True)


class RacersChangeSerializer(serializers.Serializer[RatingChange]):
    player = serializers.CharField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()
    counted = serializers.BooleanField(help_text="False where one rival has won too often.")
    provisional = serializers.BooleanField(source="player.rating.is_provisional")


class RacersChangesSerializer(serializers.Serializer[dict[str, object]]):
    results = RacersChangeSerializer(many=True)
    pending = serializers.BooleanField(help_text="Ask again when the race's revision goes up.")


@extend_schema(responses=LadderSerializer)
@api_view(["GET"])
def ladder(request: Request) -> Response:
    """The hundred highest ratings, the highest provisional ones, and the caller's."""
    return Response(LadderSerializer(ratings.ladder(caller(request))).data)


@extend_schema(responses=RacingRecordSerializer)
@api_view(["GET"])
def record(request: Request, name: str) -> Response:
    """A player's rating and recent races, and their record against the caller."""
    account = account_typed_as(name)
    if account is None:
        raise NotFound(_("No player has that name."))
    return Response(RacingRecordSerializer(ratings.racing_record(account, caller(request))).data)


@extend_schema(responses=RacersChangesSerializer)
@api_view(["GET"])
def changes(request: Request, id: UUID) -> Response:
    """What a race did to its racers' ratings. Empty until its order is known, or if unrated."""
    race = settling.catch_up_unless_busy(find_for(caller(request), id, timezone.now())).race
    is_pending = not (race.decided_at or race.settled_at)
    found = {"results": [] if is_pending else ratings.changes_in(race), "pending": is_pending}
    return Response(RacersChangesSerializer(found).data)


urlpatterns = [
    route("players/<str:name>/races/", record, costly=True),
    path("ladder/", ladder),
    path("races/<uuid:id>/ratings/", changes),
]
