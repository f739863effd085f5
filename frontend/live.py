"""Pages with a part that js/pages/live-board.js keeps fresh."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.http import quote_etag
from django.utils.safestring import SafeString

from core.watching import Fresh, fingerprint_of
from frontend import release

FRAGMENTS_KEPT = 8192


def render_live(
    request: HttpRequest,
    page: str,
    live_part: str,
    context: dict[str, Any],
    *,
    rests_on: object = None,
) -> HttpResponse:
    """The script asks for the live part alone by adding `live` to the query.

    An unchanged part is answered with a 304. Given all that it `rests_on`, it is not even rendered.
    """
    context = context | {"live_part": live_part}
    if "live" not in request.GET:
        return render(request, page, context)
    if rests_on is None:
        response = render(request, live_part, context)
        set_response_etag(response)
        return get_conditional_response(request, response.get("ETag"), None, response) or response
    etag = quote_etag(fingerprint_of(rests_on, release.version(), locale()))
    is_unchanged = isinstance(get_conditional_response(request, etag), HttpResponseNotModified)
    response = HttpResponseNotModified() if is_unchanged else render(request, live_part, context)
    response["ETag"] = etag
    return response


def freshness(request: HttpRequest) -> Fresh:
    """Whoever loads a page or comes back to it may just have changed what it shows."""
    is_poll = "live" in request.GET and "now" not in request.GET
    return Fresh.FOR_A_POLL if is_poll else Fresh.AS_ASKED


def locale() -> tuple[str | None, str]:
    """What rendered text depends on, besides its facts."""
    return translation.get_language(), timezone.get_current_timezone_name()


def fragment(template: str, **facts: Any) -> SafeString:
    """A row or a cell that many readers see, rendered once. Give it values, and no models."""
    return fragment_maker(template)(**facts)


def fragment_maker(template: str) -> Callable[..., SafeString]:
    return partial(_fragment, template, locale())


@lru_cache(FRAGMENTS_KEPT)
def _fragment(template: str, _locale: object, **facts: Any) -> SafeString:
    return render_to_string(template, facts)
