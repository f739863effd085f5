"""Why a provider did not log someone in: a sentence for them, and a line for the log."""

import logging
import re
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from requests import RequestException

logger = logging.getLogger(__name__)
# OAuth's codes for a client that the provider does not accept, and GitHub's.
BAD_CLIENT = ("invalid_client", "unauthorized_client", "incorrect_client_credentials")


def field_of(error: Exception | None, name: str) -> str:
    """allauth keeps the provider's reply only as text. The rest of that may hold a token."""
    found = re.search(rf'"{name}": ?"([^"]*)"|\b{name}=([^&\']*)', str(error))
    return (found[1] or found[2] or "") if found else ""


def explain(provider: str, query: Mapping[str, Any], error: Exception | None) -> str:
    code = query.get("error") or field_of(error, "error") or type(error).__name__
    description = query.get("error_description") or field_of(error, "error_description")
    logger.warning("A log-in through %s failed: %.40r %.300r", provider, code, description)
    if isinstance(error, RequestException):
        return _("The provider did not answer properly. Try again later.")
    if code in BAD_CLIENT:
        return _("The provider does not accept this site’s client ID or secret.")
    sentence = _("The provider refused it, with the code “%(code).40s”. The site’s log has more.")
    return sentence % {"code": code}
