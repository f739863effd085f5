import gc
from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from django.urls import reverse

from config.hosting.static_files import collect_if_changed
from config.turns import Turns

# The second request works while the first waits for a commit. More would only contend.
_turns = Turns(at_once=2)

django.setup(set_prefix=False)
collect_if_changed()
_django = WSGIHandler()
# Also imports every view now, so that the first player's clock does not run meanwhile.
_HEALTH = reverse("healthz")
# Nothing loaded so far is garbage, so collections need not walk it.
gc.freeze()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """A request takes its turn only once its body is in, so a slow sender holds nobody up."""
    _receive_body(environ)
    # The process is alive even while every turn waits for a database that is away.
    if environ["PATH_INFO"] == _HEALTH:
        return _answer(environ, start_response)
    with _turns:
        return _answer(environ, start_response)


def _receive_body(environ: WSGIEnvironment) -> None:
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


def _answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    response: Iterable[bytes] = _django(environ, start_response)
    if not isinstance(response, HttpResponse):
        return response
    # granian sends a list in one piece, and streams anything else at several times the cost.
    response.close()
    return [response.content]
