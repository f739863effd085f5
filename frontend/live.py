"""Pages with a part that js/pages/live-board.js keeps fresh."""

from hashlib import sha256
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def render_live(
    request: HttpRequest, page: str, live_part: str, context: dict[str, Any]
) -> HttpResponse:
    """The script asks for the live part alone by adding `live` to the query."""
    template = live_part if "live" in request.GET else page
    return render(request, template, context | {"live_part": live_part})


def fingerprint_of(*facts: object) -> str:
    """Changes with the facts, which tells the script to fetch the parts that rest on them."""
    return sha256(repr(facts).encode()).hexdigest()[:16]
