"""Log lines carry a request's id and route, never its path, which may hold a secret key.

The supervisor writes some too, so this imports nothing of Django's.
"""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

# Not reset after the reply, since Django logs a failed request once the middleware has returned.
request_id: ContextVar[str] = ContextVar("request_id", default="")


def route_of(request: Any) -> str:
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


class Formatter(logging.Formatter):
    """One JSON object a line, or the same facts as text for a terminal."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        request: Any = getattr(record, "request", None)
        if hasattr(request, "resolver_match") and isinstance(record.args, tuple):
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
