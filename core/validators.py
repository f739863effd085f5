import unicodedata
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _


def is_one_line(text: str) -> bool:
    categories = {unicodedata.category(character) for character in text}
    is_visible = any(each[0] in "LNPS" for each in categories)
    return is_visible and not categories & {"Cc", "Cs", "Zl", "Zp"}


def validate_one_line(text: str) -> None:
    if not is_one_line(text):
        raise ValidationError(_("This must be one line, with something to see in it."))


def is_loopback(url: str) -> bool:
    """Whether it leads to whichever computer opens it."""
    host = urlsplit(url).hostname or ""
    return host in ("127.0.0.1", "::1") or f".{host}".endswith(".localhost")
