"""Log lines carry a request's id and route, never its path, which may hold a secret key."""

import json
import logging
import re
import time
from contextvars import ContextVar
from datetime import UTC, datetime
from secrets import token_hex

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger("tens.requests")
# Not reset after the reply, since Django logs a failed request once the middleware has returned.
request_id: ContextVar[str] = ContextVar("request_id", default="")
SANE_ID = re.compile(r"[\w-]{8,64}", re.ASCII)
_BEGAN = "tens.began"


def seconds_taken(request: HttpRequest) -> float:
    return float(time.perf_counter() - request.META[_BEGAN])


def route_of(request: HttpRequest) -> str:
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


class RequestLogMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id.set(given if SANE_ID.fullmatch(given) else token_hex(8))
        request.META[_BEGAN] = time.perf_counter()

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not response.get("Cache-Control", "").endswith("immutable"):
            response["X-Request-ID"] = request_id.get()
        if logger.isEnabledFor(logging.INFO):
            facts = {
                "method": request.method,
                "route": route_of(request),
                "status": response.status_code,
                "ms": round(1000 * seconds_taken(request), 1),
            }
            logger.info("request", extra={"facts": facts})
        return response


class Formatter(logging.Formatter):
    """One JSON object a line, or the same facts as text for a terminal."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
            path = request.path.encode("unicode_escape").decode()
            record.args = tuple(route_of(request) if arg == path else arg for arg in record.args)
        head = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
        }
        facts = {"request_id": request_id.get()} if request_id.get() else {}
        facts |= getattr(record, "facts", {})
        trace = self.formatException(record.exc_info) if record.exc_info else ""
        if self.as_json:
            return json.dumps(head | facts | ({"traceback": trace} if trace else {}))
        line = " ".join([*head.values(), *(f"{name}={value}" for name, value in facts.items())])
        return f"{line}\n{trace}" if trace else line
