"""The game that a browser last picked in the chooser, for addresses that name none."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_vary_headers
from django.utils.encoding import escape_uri_path

from games.engine.variants import VARIANTS

COOKIE = "tens_game"
# Only the chooser's links have this in their query, so following any other link chooses nothing.
CHOOSING = "choose"

View = Callable[..., HttpResponse]


def choosing(url: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{CHOOSING}=1"


def remembers_game(view: View) -> View:
    """For a page with the chooser, whose view takes a `variant`."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if "variant" in arguments and CHOOSING in request.GET:
            return _remember(request, arguments["variant"].id)
        if chosen := VARIANTS.get(request.COOKIES.get(COOKIE, "")):
            arguments.setdefault("variant", chosen)
        response = view(request, **arguments)
        patch_vary_headers(response, ["Cookie"])
        return response

    return wrapped


def _remember(request: HttpRequest, variant_id: str) -> HttpResponse:
    """Leads on to the plain address, which is the one to bookmark or share."""
    query = request.GET.copy()
    del query[CHOOSING]
    response = redirect(escape_uri_path(request.path) + (f"?{query.urlencode()}" if query else ""))
    response.set_cookie(
        COOKIE,
        variant_id,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
