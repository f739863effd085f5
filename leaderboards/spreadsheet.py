"""Results as CSV that a spreadsheet opens as it was meant."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice
from operator import itemgetter
from typing import Any

from django.http import HttpResponse

from games.models import Challenge
from games.teams import Team
from leaderboards.selectors.boards import ORDER
from leaderboards.selectors.counting import listed_entries
from leaderboards.selectors.paging import START, Cursor, beyond, with_ranks

# Without it, Excel reads UTF-8 as the local code page.
BYTE_ORDER_MARK = "\ufeff"
HEADER = ("rank", "player", "won", "cleared", "score_ms", "undos", "hints")
COLUMNS = ("player__username", "won", "cleared", "score_ms", "session__undos", "session__hints")
TEAM_HEADER = ("team", "team_place", "team_points")
ROWS_AT_ONCE = 2000
CONVERTED = re.compile(
    r"""
    [=+@\t\r-].*                            # a formula
    | true | false
    | [\d.]+e[+-]?\d+                       # 1e5
    | \d\d?(?:\ [ap]|\ ?[ap]m)              # 5 pm
    | (?=.*\d)(?:                           # a number or a date: 007, 1-2, Mar42, 5 June, 1月2日
        [\d\ .,:/年月日-] | jan(?:uary)? | feb(?:ruary)? | mar(?:ch)? | apr(?:il)? | may | june?
        | july? | aug(?:ust)? | sep(?:t|tember)? | oct(?:ober)? | (?:nov|dec)(?:ember)?
    )+
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def results_csv(challenge: Challenge) -> Iterator[str]:
    """In pieces. No query stays open between two, since another thread may ask for the next."""
    yield BYTE_ORDER_MARK + _lines([HEADER])
    rows = (
        [rank, as_text(name), "yes" if won else "no", *figures]
        for rank, (_, _, name, won, *figures) in with_ranks(_results(challenge), itemgetter(0))
    )
    while piece := list(islice(rows, ROWS_AT_ONCE)):
        yield _lines(piece)


def _results(challenge: Challenge) -> Iterator[Any]:
    after = START
    while True:
        remaining = beyond(listed_entries(challenge), ORDER, after)
        page = list(remaining.values_list(*ORDER, *COLUMNS)[:ROWS_AT_ONCE])
        yield from page
        if len(page) < ROWS_AT_ONCE:
            return
        after = Cursor(*page[-1][:2])


def download(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """For a table that is small enough to make at once."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(BYTE_ORDER_MARK + _lines(rows), "text/csv; charset=utf-8", headers=headers)


def team_cells(teams: Sequence[Team], number: int | None) -> list[object]:
    """Under TEAM_HEADER, for a player of that team."""
    for team in teams:
        if team.number == number:
            return [as_text(team.name), team.place, team.points]
    return [None] * len(TEAM_HEADER)


def as_text(name: str) -> str:
    """An apostrophe goes before what would be read as a formula, number, truth value or date."""
    return f"'{name}" if CONVERTED.fullmatch(name) else name


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
