from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.identity import starting_player
from games.api.serializers import ErrorSerializer
from games.races.api.races import limit_openings, reply_with
from games.races.api.serializers import RaceSerializer
from games.races.errors import NotInTheRace
from games.races.selectors.audience import find_for
from games.races.services import recordings
from games.services.publishing import winnable_seed
from leaderboards.errors import NoRecording
from leaderboards.selectors.recordings import recording_for


class RecordingOfferSerializer(serializers.Serializer[dict[str, bool]]):
    available = serializers.BooleanField()


@extend_schema(
    methods=["GET"],
    responses=RecordingOfferSerializer,
    description="Whether there is a recording for someone who waits in this quick race.",
)
@extend_schema(
    methods=["POST"],
    request=None,
    responses={200: RaceSerializer, 409: ErrorSerializer},
    description="Race a recording instead of waiting. If a person has just come, race them.",
)
@api_view(["GET", "POST"])
def recording(request: Request, id: UUID) -> Response:
    player = caller(request)
    variant = find_for(player, id, timezone.now()).race.rules
    if player is None:
        raise NotInTheRace(_("You are not in this race."))
    limit_openings(request)
    found = recording_for(player, variant)
    if request.method == "GET":
        return Response({"available": found is not None})
    if found is None:
        raise NoRecording(_("Nobody has won a game of %(game)s here lately."), game=variant.name)
    seed = winnable_seed(variant)
    with starting_player(request._request) as player:
        race = recordings.race_against(player, id, found, seed, timezone.now())
    return reply_with(request, race.id, player)
