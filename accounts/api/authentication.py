from django.conf import settings
from django.http import HttpResponse
from rest_framework.authentication import BaseAuthentication, CSRFCheck
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from accounts.identity import current_player
from accounts.models import Player
from core.csrf import hosting_advice

_csrf = CSRFCheck(lambda request: HttpResponse())


class PlayerAuthentication(BaseAuthentication):
    """Accounts and guests alike. Unlike DRF's session class, it checks everyone's CSRF token."""

    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        if reason := _csrf.process_view(request._request, lambda: HttpResponse(), (), {}):
            usual = f"{reason} Load / first, then send the csrftoken cookie back as X-CSRFToken."
            if settings.CSRF_COOKIE_NAME not in request.COOKIES:
                usual = f"Ranked play needs cookies. {usual}"
            advice = hosting_advice(request._request, str(reason))
            raise PermissionDenied(advice or usual, code="csrf_failed")
        player = current_player(request._request)
        return (player, None) if player else None


def caller(request: Request) -> Player | None:
    return request.user if isinstance(request.user, Player) else None
