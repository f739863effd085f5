from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from rest_framework.authentication import BaseAuthentication, CSRFCheck
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from accounts.identity import current_player
from accounts.models import Player
from core.csrf import hosting_advice

BAD_TOKEN = _("%(reason)s Load / first, then send the %(cookie)s cookie back as X-CSRFToken.")
NO_COOKIES = _(
    "Ranked play needs cookies. %(reason)s Load / first, then send the %(cookie)s cookie back as"
    " X-CSRFToken."
)
_csrf = CSRFCheck(lambda request: HttpResponse())


class PlayerAuthentication(BaseAuthentication):
    """Accounts and guests alike. Unlike DRF's session class, it checks everyone's CSRF token."""

    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        if reason := _csrf.process_view(request._request, lambda: HttpResponse(), (), {}):
            usual = BAD_TOKEN if settings.CSRF_COOKIE_NAME in request.COOKIES else NO_COOKIES
            advice = hosting_advice(request._request, str(reason))
            data = {"reason": reason, "cookie": settings.CSRF_COOKIE_NAME}
            raise PermissionDenied(advice or usual % data, code="csrf_failed")
        player = current_player(request._request)
        return (player, None) if player else None


def caller(request: Request) -> Player | None:
    return request.user if isinstance(request.user, Player) else None
