"""JSON of any size, in flat memory."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from rest_framework.utils.encoders import JSONEncoder

CHUNK_BYTES = 64 * 1024
_encode = JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def json_stream(value: Any) -> HttpResponse | StreamingHttpResponse:
    """Iterators in the value are written as lists. A reply that fits one chunk is sent whole."""
    chunks = _chunks(_pieces(value))
    first = next(chunks)
    if len(first) < CHUNK_BYTES:
        return HttpResponse(first, content_type="application/json")
    return StreamingHttpResponse(chain([first], chunks), content_type="application/json")


def _pieces(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield "{"
        for place, (key, inner) in enumerate(value.items()):
            yield f"{',' if place else ''}{_encode(key)}:"
            yield from _pieces(inner)
        yield "}"
    elif isinstance(value, Iterator):
        yield "["
        for place, item in enumerate(value):
            yield f"{',' if place else ''}{_encode(item)}"
        yield "]"
    else:
        yield _encode(value)


def _chunks(pieces: Iterator[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece.encode()
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
