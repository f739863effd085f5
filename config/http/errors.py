"""One shape for every error: {"code", "detail"} under /api/, and a page elsewhere."""

import logging
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.errors import Refusal
from games.engine.errors import IllegalMove

logger = logging.getLogger(__name__)
RETRY_SECONDS = 2
NOT_FOUND = "There is nothing at this address."


def error_reply(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    # Rendered without the request: the page must not need the database to say that it is away.
    page = render_to_string("error.html", {"status": status, "detail": detail})
    return HttpResponse(page, status=status)


def api_exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case IllegalMove():
            return Response({"code": "illegal_move", "detail": str(error)}, status=422)
        case Refusal():
            return Response({"code": error.code, "detail": str(error)}, status=error.status)
        case Http404():
            error = exceptions.NotFound(NOT_FOUND)
    response = exception_handler(error, context)
    if response and isinstance(error, exceptions.APIException):
        code = getattr(error.detail, "code", error.default_code)
        response.data = {"code": code, "detail": next(_sentences(error.detail))}
    return response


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


class RefusalMiddleware:
    """Answers a request that is unfit to read, a page's refusal, and a database that is away."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length, limit = request.META.get("CONTENT_LENGTH", ""), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if str(length).isdecimal() and int(length) > limit:
            detail = f"A request's body may be {limit // 1024} KB at most."
            return error_reply(request, 413, "too_large", detail)
        if "%00" in request.META.get("QUERY_STRING", ""):
            # PostgreSQL cannot so much as compare a text that holds one.
            return error_reply(request, 400, "invalid", "An address may not hold a NUL (%00).")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return error_reply(request, error.status, error.code, str(error))
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database is away: %s", error)
        detail = "The database is not answering. Try again in a moment."
        response = error_reply(request, 503, "unavailable", detail)
        response["Retry-After"] = RETRY_SECONDS
        return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The request is malformed, or names a host that is not in TENS_ALLOWED_HOSTS."
    return error_reply(request, 400, "bad_request", detail)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_reply(request, 403, "permission_denied", "You may not do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "The form has expired, or cookies are off. Go back, reload the page and try again."
    return error_reply(request, 403, "csrf_failed", detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_reply(request, 404, "not_found", NOT_FOUND)


def too_many_requests(request: HttpRequest) -> HttpResponse:
    response = error_reply(request, 429, "throttled", "Too many tries. Wait a minute.")
    response["Retry-After"] = 60
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    return error_reply(request, 500, "server_error", "Something broke on our side.")
