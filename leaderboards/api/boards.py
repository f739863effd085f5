from datetime import date

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from games.api.challenges import DAY_IN_PATH, VARIANT_IN_PATH, challenge_or_404
from games.api.serializers import validated
from games.engine.variants import Variant
from leaderboards import selectors
from leaderboards.api.serializers import BoardSerializer, PageSerializer


@extend_schema(parameters=[DAY_IN_PATH, VARIANT_IN_PATH, PageSerializer], responses=BoardSerializer)
@api_view(["GET"])
def leaderboard(request: Request, day: date, variant: Variant) -> Response:
    """A page of a challenge's board, and the caller's own row."""
    after = validated(PageSerializer, request.query_params).get("after")
    board = selectors.board(challenge_or_404(day, variant), caller(request), after)
    return Response(BoardSerializer(board, context={"request": request}).data)
