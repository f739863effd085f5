"""A tighter rate limit for the pages whose cost grows with a game or with a player's past."""

from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.identity import current_player
from config.http.errors import database_away, error_reply
from core import throttling
from core.routes import needs_of

PER_PLAYER = 60
# For visitors: a classroom, or a chat service that fetches the picture of every shared link.
PER_ADDRESS = 240


class CostlyPagesMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not needs_of(request.resolver_match).costly:
            return None
        try:
            player = current_player(request)
        except DatabaseError as error:
            return database_away(request, error)
        network = throttling.network_of(request.META["REMOTE_ADDR"])
        who, limit = (player.pk, PER_PLAYER) if player else (network, PER_ADDRESS)
        if throttling.allows(f"costly:{who}", limit):
            return None
        detail = _("That page is costly to make, and you have asked often. Try again in a minute.")
        response = error_reply(request, 429, "throttled", detail)
        response["Retry-After"] = round(throttling.seconds_left())
        return response
