"""The URL table as a flat list, so that a walk over it cannot miss a new route."""

import re

from django.urls import get_resolver

PARAMETER = re.compile(r"\(\?P<(\w+)>.*?\)|<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).lstrip("^").rstrip("$")
        yield from routes(entry.url_patterns, route) if hasattr(entry, "url_patterns") else [route]
