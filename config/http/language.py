"""Which language a request is answered in.

The browser's is known at once, and serves for what is refused early. The account's choice needs
the login, and so comes later.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.logins import account_of
from config.http.errors import database_away
from core.routes import Language, needs_of

# Django reads no more of Accept-Language either.
LONGEST_KEPT = 500


def browsers_language(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    accepted = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
    return _negotiated(chosen[:LONGEST_KEPT], accepted[: LONGEST_KEPT + 1])


def early_refusal(
    error: Callable[[HttpRequest], HttpResponse], request: HttpRequest
) -> HttpResponse:
    """For a request that has not reached the middleware, so its cookies have their prefix."""
    chosen = request.COOKIES.get(settings.COOKIE_PREFIX + settings.LANGUAGE_COOKIE_NAME, "")
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = chosen
    with translation.override(browsers_language(request), deactivate=True):
        return error(request)


@lru_cache(maxsize=512)
def _negotiated(chosen: str, accepted: str) -> str:
    """Remembered, since every move asks again."""
    request = HttpRequest()
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = chosen
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted
    return translation.get_language_from_request(request)


def _spoken(code: str) -> str | None:
    return code if code and code in dict(settings.LANGUAGES) else None


class BrowsersLanguageMiddleware(MiddlewareMixin):
    """Not Django's LocaleMiddleware, which would slow a move by looking for prefixes."""

    def process_request(self, request: HttpRequest) -> None:
        translation.activate(browsers_language(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        may_be_kept = request.method in ("GET", "HEAD")
        if may_be_kept and needs_of(request.resolver_match).language is Language.READERS:
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        # The thread's next work may be for someone else.
        translation.deactivate()
        return response


class RoutesLanguageMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        match needs_of(request.resolver_match).language:
            case Language.ENGLISH:
                translation.deactivate()
            case Language.IN_ADDRESS:
                named = _spoken(request.GET.get("language", ""))
                translation.activate(named or settings.LANGUAGE_CODE)
            case Language.READERS if request.session.session_key:
                return _follow_account(request)
        return None


def _follow_account(request: HttpRequest) -> HttpResponse | None:
    try:
        account = account_of(request) if SESSION_KEY in request.session else None
    except DatabaseError as error:
        return database_away(request, error)
    if chosen := account and _spoken(account.language):
        translation.activate(chosen)
    return None
