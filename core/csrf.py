"""Why a request failed the CSRF check, in words for whoever can mend it."""

import logging
import re

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

logger = logging.getLogger(__name__)
# A caller chooses these, so only a plain address is repeated on a page or in the log.
PLAIN_ORIGIN = re.compile(r"https?://[a-z0-9.:\[\]-]{1,260}", re.IGNORECASE)
SET = _("If %(origin)s is this site's address, set TENS_PUBLIC_URL=%(origin)s and restart it.")
SET_OR_ADD = _(
    "If %(origin)s is this site's address, set TENS_PUBLIC_URL=%(origin)s and restart it."
    " If it is a second address, add its host to TENS_ALLOWED_HOSTS instead."
)


def advise_on_address(origin: str) -> str | None:
    """For a site that is reached at an address it does not know. The log gets it too."""
    if not PLAIN_ORIGIN.fullmatch(origin):
        return None
    advice = (SET_OR_ADD if settings.PUBLIC_URL else SET) % {"origin": origin}
    logger.warning("%s", advice)
    return advice


def hosting_advice(request: HttpRequest, reason: str) -> str | None:
    """Behind an HTTPS proxy, the browser's origin is not the one that the site sees."""
    if not reason.startswith("Origin checking failed"):
        return None
    advice = advise_on_address(request.headers["Origin"])
    cause = _("The request came from an address that this site does not know.")
    return advice and f"{cause} {advice}"
