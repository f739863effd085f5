"""Dates, places, lists and numbers, as the reader's language writes them.

frontend/static/tens/js/site/format.js is the browser's twin.
"""

from collections.abc import Iterable
from datetime import date, datetime

import regex
from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import get_language, get_language_bidi, pgettext, pgettext_lazy

# By the look of each in English. A translation is in the letters of Django's `date` filter.
DATE_STYLES = {
    "Friday": "l",
    "1 Jan": pgettext_lazy("date format", "j M"),
    "1 January": pgettext_lazy("date format", "j F"),
    "Fri 1 Jan": pgettext_lazy("date format", "D j M"),
    "Friday 1 January": pgettext_lazy("date format", "l j F"),
    "1 January 2027": pgettext_lazy("date format", "j F Y"),
    "January 2027": pgettext_lazy("date format", "F Y"),
    "09:30 UTC": "H:i T",
    "1 January, 09:30 UTC": pgettext_lazy("date format", "j F, H:i T"),
    "Fri 1 Jan, 09:30 UTC": pgettext_lazy("date format", "D j M, H:i T"),
    "1 January 2027, 09:30 UTC": pgettext_lazy("date format", "j F Y, H:i T"),
}
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


def dated(when: date | None, like: str) -> str:
    """A time is given in the site's zone."""
    if when is None:
        return ""
    local = timezone.localtime(when) if isinstance(when, datetime) else when
    text = date_format(local, str(DATE_STYLES[like]))
    if get_language() in ("pl", "pt-br"):
        # Django's catalogues give months and weekdays a capital, which these languages do not.
        return regex.sub(r"\p{Lu}\p{Ll}+", lambda word: word[0].lower(), text)
    return text


def number(value: float, decimals: int = 0) -> str:
    return number_format(f"{value:.{decimals}f}", force_grouping=True)


def ordinal(place: int) -> str:
    """A place in a ranking. Django's own is a position in a sequence, which in Japanese or
    Chinese is another word."""
    if place == 1:
        # Translators: first place. The four messages after it are for all other places.
        return pgettext("place", "1st")
    by_last_digit = {
        1: pgettext("place", "{number}st"),
        2: pgettext("place", "{number}nd"),
        3: pgettext("place", "{number}rd"),
    }
    usual = pgettext("place", "{number}th")
    form = usual if place % 100 in (11, 12, 13) else by_last_digit.get(place % 10, usual)
    return form.format(number=number(place))


def listed(items: Iterable[object], *, either: bool = False) -> str:
    """ "A, B and C", or with `either`, "A, B or C"."""
    *first, last = [str(item) for item in items] or [""]
    if not first:
        return last
    ending = (
        pgettext("list", "{others} or {last}")
        if either
        else pgettext("list", "{others} and {last}")
    )
    return ending.format(others=pgettext("between items of a list", ", ").join(first), last=last)


def isolated(name: object) -> str:
    """For someone's name in plain text, so that its direction cannot reorder the words around it.

    In HTML, <bdi> does the same.
    """
    text = str(name)
    if get_language_bidi() or _RIGHT_TO_LEFT.search(text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text
