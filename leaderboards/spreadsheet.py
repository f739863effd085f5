"""A day's results as CSV that a spreadsheet opens as it was meant."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from games.models import Challenge
from leaderboards.selectors.counting import listed_entries
from leaderboards.selectors.paging import with_ranks

# Without it, Excel reads UTF-8 as the local code page.
BYTE_ORDER_MARK = "\ufeff"
HEADER = ("rank", "player", "won", "cleared", "score_ms", "undos", "hints")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def results_csv(challenge: Challenge) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _line(HEADER)
    rows = listed_entries(challenge).values_list(
        "sort_key",
        "player__username",
        "won",
        "cleared",
        "score_ms",
        "session__undos",
        "session__hints",
    )
    for rank, (_, name, won, *figures) in with_ranks(rows.iterator(), lambda row: row[0]):
        yield _line([rank, as_text(str(name)), "yes" if won else "no", *figures])


def as_text(name: str) -> str:
    """An apostrophe goes before what would be read as a formula, number, truth value or date."""
    lowered = name.lower()
    like_a_date = lowered.startswith(MONTHS) and name[-1].isdigit()
    plain = name[0].isalpha() and lowered not in ("true", "false") and not like_a_date
    return name if plain else f"'{name}"


def _line(cells: Iterable[object]) -> str:
    text = StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue()
