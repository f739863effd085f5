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
from games.api.fields import MoveField
from games.api.practice import PlayedOfflineSerializer, require_owner
from games.api.serializers import ErrorSerializer, validated
from games.engine.cards import PACK
from games.engine.moves import HINT, RESIGN, Move
from games.puzzles import selectors, services
from games.puzzles.catalogue import Puzzle, puzzles


class NewSolveSerializer(PlayedOfflineSerializer):
    # A solve is counted once for its puzzle.
    id = None  # type: ignore[assignment]
    puzzle = serializers.CharField(help_text="Its id, such as fives-3.")
    moves = serializers.ListField(
        child=MoveField(), max_length=len(PACK), help_text="The winning line, with no undos."
    )
    clean = serializers.BooleanField(default=False, help_text="It took no undo and no hint.")

    def validate_puzzle(self, id_: str) -> Puzzle:
        if found := puzzles().get(id_.lower()):
            return found
        raise serializers.ValidationError(_("No puzzle has that id."))

    def validate_moves(self, moves: list[Move]) -> list[Move]:
        if any(move.is_undo or move in (HINT, RESIGN) for move in moves):
            raise serializers.ValidationError(
                _("Send only the moves that stand, with no undo, hint or resign.")
            )
        return moves


class SolveSerializer(serializers.Serializer[Any]):
    puzzle = serializers.CharField()
    solved_at = serializers.DateTimeField(help_text="The first time.")
    clean = serializers.BooleanField(help_text="Solved at least once with no undo and no hint.")


class SolvesSerializer(serializers.Serializer[Any]):
    results = SolveSerializer(many=True)


@extend_schema(methods=["GET"], operation_id="solves_list", responses=SolvesSerializer)
@extend_schema(
    methods=["POST"],
    request=NewSolveSerializer,
    responses={
        200: SolvesSerializer,
        201: SolvesSerializer,
        409: ErrorSerializer,
        422: ErrorSerializer,
    },
)
@api_view(["GET", "POST"])
def solves(request: Request) -> Response:
    """The puzzles of the path that the caller has solved. A POST adds one (201 if it is new)."""
    player, is_new = caller(request), False
    if request.method == "POST":
        body = validated(NewSolveSerializer, request.data)
        require_owner(request, body.get("owner"))
        services.check(body["puzzle"], body["moves"])
        at = timezone.now() - timedelta(milliseconds=body["age_ms"])
        with starting_player(request._request) as player:
            is_new = services.record(player, body["puzzle"].id, at, is_clean=body["clean"])
    found = SolvesSerializer({"results": selectors.solves_of(player)})
    return Response(found.data, status=201 if is_new else 200)


urlpatterns = [path("solves/", solves)]
