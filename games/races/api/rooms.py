"""The routes that only a hosted room has. It shares the rest with other races."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from games.api.serializers import validated
from games.races import errors
from games.races.api import room_serializers as bodies
from games.races.api.races import RACE_OR_REFUSAL
from games.races.api.room_replies import to_a_player, to_the_host
from games.races.selectors import hosted
from games.races.selectors.audience import require_open_to
from games.races.services import hosting, members


def _room_of(request: Request, race_id: UUID) -> UUID:
    if room_id := hosted.room_of(race_id):
        return room_id
    require_open_to(caller(request), race_id)
    raise errors.NotHosted(_("That is only for a hosted room."))


@extend_schema(request=bodies.RoomSettingsSerializer, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def settings(request: Request, id: UUID) -> Response:
    """As the host, change any of the room's settings. Teams are fixed by the first heat."""
    room_id, wish = _room_of(request, id), validated(bodies.RoomSettingsSerializer, request.data)
    hosting.configure(caller(request), room_id, timezone.now(), **wish)
    return to_the_host(request, room_id)


@extend_schema(request=bodies.RenamingSerializer, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def rename(request: Request, id: UUID) -> Response:
    """As the host, give someone another name in this room."""
    room_id, wish = _room_of(request, id), validated(bodies.RenamingSerializer, request.data)
    members.rename(caller(request), room_id, wish["player"], wish["name"])
    return to_the_host(request, room_id)


@extend_schema(request=bodies.RenamingSerializer, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def admit(request: Request, id: UUID) -> Response:
    """As the host, let someone whom you removed in again, under another name."""
    room_id, wish = _room_of(request, id), validated(bodies.RenamingSerializer, request.data)
    members.admit(caller(request), room_id, wish["player"], wish["name"], timezone.now())
    return to_the_host(request, room_id)


@extend_schema(request=None, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def end(request: Request, id: UUID) -> Response:
    """As the host, end the heat's games where they stand, or stop its countdown."""
    room_id = _room_of(request, id)
    hosting.end_heat(caller(request), room_id, timezone.now())
    return to_the_host(request, room_id)


@extend_schema(request=None, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def close(request: Request, id: UUID) -> Response:
    """As the host, close the room for good."""
    room_id = _room_of(request, id)
    hosting.close(caller(request), room_id, timezone.now())
    return to_the_host(request, room_id)


@extend_schema(request=bodies.PickedTeamSerializer, responses=RACE_OR_REFUSAL)
@api_view(["POST"])
def team(request: Request, id: UUID) -> Response:
    """Change teams, where players pick theirs, until you have played."""
    room_id, wish = _room_of(request, id), validated(bodies.PickedTeamSerializer, request.data)
    members.pick_team(caller(request), room_id, wish["team"])
    return to_a_player(request, room_id, caller(request))
