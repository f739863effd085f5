"""A tighter rate limit for the pages whose cost grows with a game or with a player's past."""

import re
from collections.abc import Callable

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from accounts.identity import current_player
from config.http.errors import database_away, error_reply
from core import throttling

PER_PLAYER = 60
# For visitors: a classroom, or a chat service that fetches the picture of every shared link.
PER_ADDRESS = 240

REPLAYS_A_LOG = re.compile(
    r"(/api/v1)?/results/[^/]+/(review/|replay/|preview\.png)|/tournaments/[^/]+/games/[^/]+/"
)
READS_MUCH = re.compile(
    r"/(api/v1/me/export|api/schema|(api/v1/)?(me/)?(statistics|players|coaching))/"
    r"|/results/[^/]+/outlook/|/tournaments/"
)


class CostlyPagesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        path = request.path_info
        if not (REPLAYS_A_LOG.fullmatch(path) or READS_MUCH.match(path)):
            return self.get_response(request)
        try:
            player = current_player(request)
        except DatabaseError as error:
            return database_away(request, error)
        who, limit = (
            (player.pk, PER_PLAYER) if player else (request.META["REMOTE_ADDR"], PER_ADDRESS)
        )
        if throttling.allows(f"costly:{who}", limit):
            return self.get_response(request)
        detail = "That page is costly to make, and you have asked often. Try again in a minute."
        response = error_reply(request, 429, "throttled", detail)
        response["Retry-After"] = round(throttling.seconds_left())
        return response
