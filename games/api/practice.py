from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.identity import starting_player
from games.api.fields import DeckField, MoveField, VariantField
from games.api.serializers import ErrorSerializer, SessionSerializer, validated
from games.errors import SomeoneElsesGame
from games.services.playing import MOST_ACTIONS
from games.services.uploading import Upload, replay, save_replayed

TEN_YEARS_MS = 10 * 366 * 24 * 60 * 60 * 1000


class PlayedOfflineSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Chosen by the client. Each id is counted once.")
    owner = serializers.CharField(
        required=False, help_text="Who played it: the tens_account cookie at the time, or `guest`."
    )
    age_ms = serializers.IntegerField(
        min_value=0, max_value=TEN_YEARS_MS, default=0, help_text="How long ago it finished."
    )


class UploadSerializer(PlayedOfflineSerializer):
    variant = VariantField()
    deck = DeckField()
    moves = serializers.ListField(child=MoveField(), max_length=MOST_ACTIONS + 1)
    times_ms = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=TEN_YEARS_MS),
        help_text="The game's clock at each move.",
    )
    seen_before = serializers.BooleanField(
        default=False, help_text="The deal was restarted or came from a link, so it sets no record."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        times = attrs["times_ms"]
        if len(times) != len(attrs["moves"]) or times != sorted(times):
            raise serializers.ValidationError(_("times_ms needs one time for each move, in order."))
        return attrs


@extend_schema(
    request=UploadSerializer,
    responses={
        200: SessionSerializer,
        201: SessionSerializer,
        409: ErrorSerializer,
        422: ErrorSerializer,
    },
)
@api_view(["POST"])
def upload(request: Request) -> Response:
    """Count a finished practice game (201), unless it has been counted already (200)."""
    game = validated(UploadSerializer, request.data)
    require_owner(request, game.pop("owner", None))
    # Replayed first, since on SQLite the transaction holds up every move.
    session, log = replay(Upload(**game), timezone.now())
    with starting_player(request._request) as player:
        session, is_new = save_replayed(player, session, log)
    return Response(SessionSerializer(session).data, status=201 if is_new else 200)


def require_owner(request: Request, owner: str | None) -> None:
    player = caller(request)
    uploader = str(player.pk) if player and not player.is_guest else "guest"
    # A tab can outlive a log-out, and its games must not become the next player's.
    if owner not in (None, uploader):
        raise SomeoneElsesGame(
            _("That game was played by someone who is no longer logged in here.")
        )
