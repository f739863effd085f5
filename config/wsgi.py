"""The entry point for a WSGI server. It has no lanes, so moves wait with everything else."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.http import HttpResponse

from config.hosting.loaded_site import handler

# isort: split
from games import game_clock


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    _read_body(environ)
    environ[game_clock.ARRIVAL] = game_clock.stamp()
    response: Iterable[bytes] = handler(environ, start_response)
    if not isinstance(response, HttpResponse):
        return response
    # granian sends a list in one piece, and streams anything else at several times the cost.
    response.close()
    return [response.content]


def _read_body(environ: WSGIEnvironment) -> None:
    limit, stated = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, str(environ.get("CONTENT_LENGTH", ""))
    if "HTTP_TRANSFER_ENCODING" in environ:
        # Django would take a chunked body, which states no length, for an empty one.
        wanted = limit + 1
    elif stated.isdecimal() and int(stated) <= limit:
        wanted = int(stated)
    else:
        return
    body = environ["wsgi.input"].read(wanted)
    environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
