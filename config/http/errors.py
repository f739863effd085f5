"""One shape for every error: {"code", "detail"} under /api/, and a page elsewhere."""

import logging
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import DatabaseError, InterfaceError, InternalError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise
from requests import RequestException
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from config.http import body_limits
from config.http.pasted_links import to_the_page_meant
from config.stores.trouble import state_shown_by
from core import csrf
from core.errors import Refusal
from games.engine.errors import IllegalMove
from games.wording import worded

logger = logging.getLogger(__name__)
RETRY_SECONDS = 2
NOT_FOUND = _("There is nothing at this address.")
OUTAGES = {
    "away": _("The database is not answering. Try again in a moment."),
    "full": _("The server's disk is full, so nothing can be saved for now. Try again later."),
    "read-only": _("The database is not taking changes for now. Try again later."),
}
# The longest wait that a form's limits can ask for, by the name of its page.
USUAL_WAIT = (60, _("Too many tries. Wait a minute."))
WAITS = {
    "account_reset_password": (
        600,
        _("Too many reset links were asked for. Wait up to ten minutes."),
    ),
    "account_signup": (3600, _("Too many people have signed up from here. Wait up to an hour.")),
}


def error_reply(request: HttpRequest, status: int, code: str, detail: StrOrPromise) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    # Rendered without the request: the page must not need the database to say that it is away.
    user = _user_of(request) if status < 500 else None
    context = {"status": status, "detail": detail, "user": user, "user_unknown": user is None}
    if request.method == "GET":
        context["come_back_to"] = request.get_full_path()
    return HttpResponse(render_to_string("error.html", context), status=status)


def _user_of(request: HttpRequest) -> Any:
    """None where a request was refused before it was known whose it is."""
    with suppress(AttributeError, DatabaseError):
        return request.user if request.user.is_authenticated else AnonymousUser()
    return None


def api_exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case IllegalMove():
            return Response({"code": "illegal_move", "detail": worded(error)}, status=422)
        case Refusal():
            return Response({"code": error.code, "detail": str(error)}, status=error.status)
        case Http404():
            error = exceptions.NotFound(NOT_FOUND)
        case exceptions.Throttled():
            _translate_wait(error)
    response = exception_handler(error, context)
    if response and isinstance(error, exceptions.APIException):
        code = getattr(error.detail, "code", error.default_code)
        response.data = {"code": code, "detail": next(_sentences(error.detail))}
    return response


def _translate_wait(error: Any) -> None:
    """DRF fills in the number before it looks its sentence up, and so never finds it."""
    if error.wait is None:
        return
    wait = ngettext(
        "Expected available in %(wait)d second.",
        "Expected available in %(wait)d seconds.",
        error.wait,
    )
    # What DRF wrote for the wait alone, in whatever form it came out.
    drfs_wait = str(exceptions.Throttled(error.wait, "").detail)
    cause = error.detail.removesuffix(drfs_wait)
    error.detail = exceptions.ErrorDetail(
        f"{cause} {wait % {'wait': error.wait}}", error.detail.code
    )


def _sentences(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            name = "" if key == "non_field_errors" else key
            yield from _sentences(inner, f"{field}[{name}]" if field else name)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)


class RefusalMiddleware(MiddlewareMixin):
    """Answers a request that is unfit to read, a page's refusal, and a database that is away."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if fault := body_limits.fault_in(request):
            return error_reply(request, 413, "too_large", fault)
        if "%00" in request.META.get("QUERY_STRING", ""):
            # PostgreSQL cannot so much as compare a text that holds one.
            return error_reply(request, 400, "invalid", _("An address may not hold a NUL."))
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        return (response.status_code == 404 and to_the_page_meant(request)) or response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return error_reply(request, error.status, error.code, str(error))
        if isinstance(error, RequestException):
            # Only an outside log-in has a page call another server.
            logger.error("A log-in provider did not answer: %s", type(error).__name__)
            detail = _("The log-in provider cannot be reached, or its address is set wrongly.")
            return error_reply(request, 502, "provider_away", detail)
        return database_away(request, error) if _is_outage(error) else None


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, InternalError):
        return state_shown_by(error) == "read-only"
    return isinstance(error, OperationalError | InterfaceError)


def _unavailable(request: HttpRequest, detail: StrOrPromise) -> HttpResponse:
    response = error_reply(request, 503, "unavailable", detail)
    response["Retry-After"] = RETRY_SECONDS
    return response


def database_away(request: HttpRequest, error: BaseException) -> HttpResponse:
    logger.error("The database is away: %s", error)
    return _unavailable(request, OUTAGES[state_shown_by(error)])


def too_busy(request: HttpRequest) -> HttpResponse:
    detail = _("The server is too busy, or its database is not answering. Try again in a moment.")
    return _unavailable(request, detail)


def too_slow(request: HttpRequest) -> HttpResponse:
    return error_reply(request, 408, "too_slow", _("The request's body took too long to arrive."))


def unknown_host(request: HttpRequest) -> HttpResponse:
    host = request.headers.get("Host", "")
    usual = "http" if settings.ON_A_LAN and ":" in host else "https"
    scheme = "http" if request.headers.get("X-Forwarded-Proto", usual) == "http" else "https"
    advice = csrf.advise_on_address(f"{scheme}://{host}")
    detail = f"{_('This site does not know the address that it was reached by.')} {advice or ''}"
    return error_reply(request, 400, "bad_request", detail.strip())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_reply(request, 400, "bad_request", _("The request is malformed."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_reply(request, 403, "permission_denied", _("You may not do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = _("The form has expired, or cookies are off. Go back, reload the page and try again.")
    return error_reply(request, 403, "csrf_failed", csrf.hosting_advice(request, reason) or detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Without a route, no middleware has followed the account's choice of language.
    chosen = "" if request.resolver_match else getattr(_user_of(request), "language", "")
    if chosen in dict(settings.LANGUAGES):
        translation.activate(chosen)
    return error_reply(request, 404, "not_found", NOT_FOUND)


def too_many_requests(request: HttpRequest) -> HttpResponse:
    seconds, detail = WAITS.get(getattr(request.resolver_match, "url_name", ""), USUAL_WAIT)
    response = error_reply(request, 429, "throttled", detail)
    response["Retry-After"] = seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    # A middleware's errors, such as those of saving a login, come straight here.
    if (error := sys.exception()) and _is_outage(error):
        return database_away(request, error)
    return error_reply(request, 500, "server_error", _("Something broke on our side."))
