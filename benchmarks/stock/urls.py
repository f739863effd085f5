"""A move as the tutorials would write it: serializers, a row lock, one insert and one update."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from rest_framework import permissions, serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from config.http import health
from games.api import sessions
from games.engine.moves import parse_move
from games.models import GameSession
from games.services.playing import apply_moves


class MovesSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    moves = serializers.ListField(child=serializers.CharField(), max_length=200)


class SessionSerializer(serializers.ModelSerializer[GameSession]):
    class Meta:
        model = GameSession
        fields = ("id", "variant", "version", "status", "cleared", "undos", "hints", "score_ms")

    def to_representation(self, session: GameSession) -> dict[str, Any]:
        position = session.game.position
        cards = {"board": position.board, "reserve": position.reserve, "talon": len(position.talon)}
        return super().to_representation(session) | cards


class MovesView(views.APIView):
    permission_classes = (permissions.IsAuthenticated,)

    def post(self, request: Request, id: UUID) -> Response:
        body = MovesSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        moves = [(parse_move(text), timezone.now()) for text in body.validated_data["moves"]]
        with transaction.atomic():
            locked = GameSession.objects.select_related("challenge").select_for_update(of=["self"])
            session = get_object_or_404(locked, pk=id, player=request.user)
            if session.version != body.validated_data["version"]:
                return Response(status=409)
            for action in apply_moves(session, moves):
                action.save(force_insert=True)
            session.save(update_fields=["line", "version", "status", "cleared", "undos", "hints"])
        return Response(SessionSerializer(session).data)


urlpatterns = [
    path("api/v1/sessions/<uuid:id>/moves/", MovesView.as_view()),
    path("api/v1/sessions/", sessions.start),
    path("healthz", health.alive, name="healthz"),
]
