"""What a page needs besides its words, in a language other than English. English needs nothing."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

from frontend import release


def is_english() -> bool:
    return get_language() == settings.LANGUAGE_CODE


def addressed(url: str) -> str:
    """For a route whose language is `IN_ADDRESS`."""
    return url if is_english() else f"{url}?language={get_language()}"


def catalogue_url() -> str:
    return "" if is_english() else addressed(reverse("catalogue", args=[release.version()]))
