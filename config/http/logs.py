"""Each request gets an id, and may get a line in the log."""

import logging
import random
import re
import time

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from config.http.log_lines import request_id, route_of

logger = logging.getLogger("tens.requests")
SANE_ID = re.compile(r"[\w-]{8,64}", re.ASCII)
_BEGAN = "tens.began"


def seconds_taken(request: HttpRequest) -> float:
    return float(time.perf_counter() - request.META[_BEGAN])


class RequestLogMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        # It is no secret, and asking the system for randomness would give up the interpreter.
        request_id.set(given if SANE_ID.fullmatch(given) else random.randbytes(8).hex())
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
