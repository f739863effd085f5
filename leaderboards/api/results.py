from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from games.api.fields import VariantField
from games.api.serializers import ErrorSerializer, validated
from games.fair_play.selectors import replayable
from games.fair_play.services import reporting
from games.selectors.analysis import Analysis, WrongTurn
from games.selectors.timelines import Logged, Moment, Timeline, timeline
from games.wording import worded
from leaderboards.api.players import DatedRowSerializer
from leaderboards.selectors import results, reviews
from leaderboards.sharing import SQUARES, share_text

GIVEN_BACK = "The server's waits, which the score and every other time are without."


class SharedResultSerializer(DatedRowSerializer):
    variant = VariantField(source="entry.challenge.variant")
    count = serializers.IntegerField()
    given_back_ms = serializers.IntegerField(
        source="entry.session.given_back_ms", help_text=GIVEN_BACK
    )
    strip = serializers.ListField(child=serializers.ChoiceField(list(SQUARES)))
    share_text = serializers.SerializerMethodField()

    def get_share_text(self, result: results.Result) -> str:
        path = reverse("result", args=[result.entry.session_id])
        return share_text(result, self.context["request"].build_absolute_uri(path))


class LoggedSerializer(serializers.Serializer[Logged]):
    move = serializers.CharField()
    at_ms = serializers.IntegerField()


class ReplaySerializer(serializers.Serializer[Timeline]):
    variant = VariantField(source="session.variant")
    dealt = serializers.ListField(
        source="cards_dealt", child=serializers.CharField(), help_text="Only cards that were shown."
    )
    actions = LoggedSerializer(source="log", many=True)


class TimedMoveSerializer(serializers.Serializer[reviews.TimedMove]):
    move = serializers.CharField()
    took_ms = serializers.IntegerField()
    median_ms = serializers.IntegerField(
        allow_null=True, help_text="Of all who made this many moves; null if nobody else did."
    )


class MomentSerializer(serializers.Serializer[Moment]):
    at_ms = serializers.IntegerField()
    took_ms = serializers.IntegerField()
    board = serializers.ListField(
        source="position.board", child=serializers.CharField(allow_null=True)
    )
    reserve = serializers.ListField(source="position.reserve", child=serializers.CharField())
    move = serializers.CharField()


class WrongTurnSerializer(serializers.Serializer[WrongTurn]):
    number = serializers.IntegerField(help_text="Its place in its line, from 1.")
    after_actions = serializers.IntegerField(help_text="The session's version before it.")
    at_ms = serializers.IntegerField()
    piles = serializers.ListField(
        source="position.piles", child=serializers.ListField(child=serializers.CharField())
    )
    reserve = serializers.ListField(source="position.reserve", child=serializers.CharField())
    move = serializers.CharField()
    instead = serializers.ListField(
        child=serializers.CharField(), help_text="The moves that would have kept the game."
    )
    reason = serializers.SerializerMethodField(help_text="A sentence, if the reason is plain.")
    was_taken_back = serializers.BooleanField()

    def get_reason(self, turn: WrongTurn) -> str | None:
        return worded(turn.reason) if turn.reason else None


class AnalysisSerializer(serializers.Serializer[Analysis]):
    deal_can_be_won = serializers.BooleanField()
    wrong_turns = WrongTurnSerializer(
        many=True, help_text="Three at most, beginning with any that lost the game."
    )


class ReviewSerializer(serializers.Serializer[reviews.Review]):
    moves = TimedMoveSerializer(many=True)
    stalls = MomentSerializer(many=True, help_text="The slowest of `moves`.")
    early_parks = MomentSerializer(many=True)
    ending = MomentSerializer(allow_null=True, help_text="After the last move, unless it won.")
    analysis = AnalysisSerializer(allow_null=True, help_text="Only in Open Tens.")
    timed_out = serializers.BooleanField()
    given_back_ms = serializers.IntegerField(help_text=GIVEN_BACK)


class ReportSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=300)


def _found(value: Any, otherwise: StrOrPromise) -> Any:
    if value is None:
        raise NotFound(otherwise)
    return value


@extend_schema(responses=SharedResultSerializer)
@api_view(["GET"])
def result(request: Request, id: UUID) -> Response:
    """A finished daily's figures, and the text to share. It names no card."""
    found = _found(results.shared_result(id, caller(request)), _("No result has that id."))
    return Response(SharedResultSerializer(found, context={"request": request}).data)


@extend_schema(responses=ReplaySerializer)
@api_view(["GET"])
def replay(request: Request, id: UUID) -> Response:
    """A finished game's moves: the caller's own at once, another's once its day or race is over."""
    session = _found(
        replayable(id, caller(request)),
        _("No such replay is open to you. Other players' open when the day or the race is over."),
    )
    return Response(ReplaySerializer(timeline(session)).data)


@extend_schema(responses=ReviewSerializer)
@api_view(["GET"])
def review(request: Request, id: UUID) -> Response:
    """Where the time went in one of the caller's finished games."""
    session = _found(
        results.own_finished(id, caller(request)), _("You finished no game with that id.")
    )
    return Response(ReviewSerializer(reviews.review(session)).data)


@extend_schema(request=ReportSerializer, responses={204: None, 409: ErrorSerializer})
@api_view(["POST"])
def report(request: Request, id: UUID) -> Response:
    """Ask a moderator to look at another player's finished game, of any occasion."""
    reason = validated(ReportSerializer, request.data)["reason"]
    reporting.report(caller(request), id, reason, timezone.now())
    return Response(status=204)
