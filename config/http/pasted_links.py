"""A link that was copied from a sentence often has that sentence's punctuation at its end."""

import regex
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.encoding import escape_uri_path

from core.routes import match_for

# Not - or _, in which a secret may end. Django may have added the last slash. Matched backwards.
STRAY_END = regex.compile(r"(?rV1)[[\p{P}\s>~`|]--[/_\-]]+/?$")


def to_the_page_meant(request: HttpRequest) -> HttpResponse | None:
    """For an address at which nothing was found."""
    is_a_page = request.method in ("GET", "HEAD") and not request.path.startswith("/api/")
    if is_a_page and (stray := STRAY_END.search(request.path)):
        bare = request.path[: stray.start()]
        for meant in (bare, f"{bare}/"):
            if match_for(meant):
                return HttpResponseRedirect(escape_uri_path(meant))
    return None
