import gc
from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from django.urls import reverse

from config.static_files import collect_if_changed

django.setup(set_prefix=False)
collect_if_changed()
_django = WSGIHandler()
# Imports every view now, so that the first player's clock does not run meanwhile.
reverse("healthz")
# Nothing loaded so far is garbage, so collections need not walk it.
gc.freeze()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if "HTTP_TRANSFER_ENCODING" in environ:
        # Django takes a chunked body, which states no length, for an empty one.
        body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    response: Iterable[bytes] = _django(environ, start_response)
    if not isinstance(response, HttpResponse):
        return response
    # granian sends a list in one piece, and streams anything else at several times the cost.
    response.close()
    return [response.content]
