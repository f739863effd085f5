from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from games.api.challenges import VARIANT_IN_PATH
from games.engine.variants import Variant
from games.sprints.api import SprintBoardSerializer, SprintPeriodSerializer, board_reply
from leaderboards.selectors.leagues import league_of, members


@extend_schema(
    parameters=[VARIANT_IN_PATH, SprintPeriodSerializer], responses=SprintBoardSerializer
)
@api_view(["GET"])
def league_board(request: Request, id: UUID, variant: Variant) -> Response:
    """The members' best sprints, ranked among themselves."""
    return board_reply(request, variant, members(league_of(caller(request), id)))
