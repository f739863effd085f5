"""Between ASGI's terms and WSGI's. All but environ_of() runs on a lane's thread."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse
from django.urls import ResolverMatch

PIECE_BYTES = 64 * 1024
# The key under which the front door puts a request's route in the WSGI environment.
MATCH = "tens.match"
Headers = list[tuple[bytes, bytes]]


class Handler(WSGIHandler):
    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        """The front door has looked the route up already, to choose a lane."""
        request.resolver_match = request.META.get(MATCH) or super().resolve_request(request)
        return request.resolver_match


@dataclass
class Reply:
    status: int
    headers: Headers
    # All of the body, or the piece of it that was read last.
    body: bytes = b""
    # A streaming response that has more to give, and has yet to be closed.
    stream: Any = None
    _chunks: Iterator[bytes] | None = None

    def read_on(self) -> None:
        """Any thread may read the next piece, so none keeps a database connection for it."""
        self._chunks = self._chunks or iter(self.stream)
        piece = bytearray()
        try:
            for chunk in self._chunks:
                piece += chunk
                if len(piece) >= PIECE_BYTES:
                    break
            else:
                self.close()
        finally:
            close_old_connections()
        self.body = bytes(piece)

    def close(self) -> None:
        stream, self.stream = self.stream, None
        if stream is not None:
            stream.close()


def environ_of(scope: Mapping[str, Any]) -> WSGIEnvironment:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # WSGI spells X_Forwarded_For and X-Forwarded-For alike, and a proxy guards only the second.
        if b"_" in name:
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        text = value.decode("latin-1")
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = f"{environ[key]}{separator}{text}" if key in environ else text
    return environ


def answer(django: WSGIHandler, environ: WSGIEnvironment) -> Reply:
    head: list[Any] = []
    response: Any = django(environ, lambda *status_and_headers: head.extend(status_and_headers))  # type: ignore[arg-type]
    reply = Reply(response.status_code, encoded(head[1]), stream=response)
    if not response.streaming:
        reply.body = response.content
        reply.close()
    elif response.is_async:
        close_old_connections()
    else:
        reply.read_on()
    return reply


def whole(response: HttpResponse) -> Reply:
    """Of a response that did not come through Django's handler, and is no stream."""
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    body = response.content
    headers = [*response.items(), *cookies, ("Content-Length", str(len(body)))]
    return Reply(response.status_code, encoded(headers), body)


def encoded(headers: Any) -> Headers:
    # Django puts a space before each cookie.
    return [(name.encode("latin-1"), value.lstrip().encode("latin-1")) for name, value in headers]
