"""One day's board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from accounts.models import Player
from core.snapshots import snapshot
from core.watching import Fresh, Watched, fingerprint_of
from games.models import Challenge
from leaderboards import ordering
from leaderboards.models import Entry
from leaderboards.selectors import paging
from leaderboards.selectors.counting import Field, listed_entries
from leaderboards.selectors.paging import Cursor, beyond, page_of, with_ranks

ORDER = ("sort_key", "id")
NEIGHBOURS = 2
BARS = 20
BAR_SECONDS = (1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 300, 600, 1800, 3600)


class Row(NamedTuple):
    rank: int
    entry: Entry


class Bar(NamedTuple):
    from_ms: int
    # None for the last bar, which takes all the rest.
    to_ms: int | None
    players: int
    mine: bool


@dataclass(frozen=True)
class Board:
    count: int
    rows: list[Row]
    next: Cursor | None
    me: Row | None
    # The viewer's row between its neighbours.
    around: list[Row]
    # The share of the other players that the viewer beat; None with nobody to compare.
    percentile: int | None
    histogram: list[Bar]


class _Top(NamedTuple):
    """What is the same for every reader."""

    rows: list[Row]
    next: Cursor | None
    # The edges of the histogram's bars, in order, with how many entries are ahead of each.
    ahead: dict[int, int]

    def lacks(self, own: Entry) -> bool:
        belongs = own.listed and (self.next is None or own.sort_key < self.next.key)
        return belongs != any(row.entry == own for row in self.rows)


_TOPS = Watched[_Top](most=32)


def board(
    challenge: Challenge,
    viewer: Player | None,
    after: Cursor | None = None,
    fresh: Fresh = Fresh.NOW,
) -> Board:
    own = viewer.entries.filter(challenge=challenge, superseded=False).first() if viewer else None
    shared = partial(
        _TOPS.get, challenge.pk, lambda: _fingerprint(challenge), lambda _: _top(challenge)
    )
    top = shared(fresh)
    if fresh is Fresh.FOR_A_POLL and own and top.lacks(own):
        top = shared(Fresh.AS_ASKED)
    with snapshot():
        field = Field(challenge)
        rows, next_page = _page(field, after) if after else (top.rows, top.next)
        me, around, percentile = _own_place(field, own) if own else (None, [], None)
    bars = [_bar(low, high, top.ahead, own) for low, high in pairwise(top.ahead)]
    return Board(field.size, rows, next_page, me, around, percentile, bars)


def _fingerprint(challenge: Challenge) -> str:
    """A new name does not begin a new edition."""
    shown = listed_entries(challenge)[: paging.PAGE_SIZE].values_list(
        "id", "player", "player__username", "challenge__tally__edition", "challenge__tally__count"
    )
    return fingerprint_of(*shown)


def _top(challenge: Challenge) -> _Top:
    field = Field(challenge)
    return _Top(*_page(field, None), field.ahead_of(_bar_edges(field)))


def _page(field: Field, after: Cursor | None) -> tuple[list[Row], Cursor | None]:
    entries = listed_entries(field.challenge).select_related("player")
    page, next_page = page_of(entries, ORDER, after)
    if not after:
        return [Row(*row) for row in with_ranks(page, lambda entry: entry.sort_key)], next_page
    return _ranked(page, _ahead_of_first(field, page)), next_page


def _own_place(field: Field, own: Entry) -> tuple[Row, list[Row], int | None]:
    near = _neighbours(own)
    ahead = _ahead_of_first(field, near, [own])
    me = Row(ahead[own.sort_key] + 1, own)
    around = sorted({*_ranked(near, ahead), me}, key=lambda row: (row.entry.sort_key, row.entry.id))
    others = field.size - own.listed
    beaten = max(0, field.size - ahead[own.sort_key + 1])
    return me, around, 100 * beaten // others if others > 0 else None


def _ahead_of_first(field: Field, *runs: Sequence[Entry]) -> dict[int, int]:
    """For the first key of each run, and for the key after it."""
    return field.ahead_of([run[0].sort_key + step for run in runs if run for step in (0, 1)])


def _neighbours(own: Entry) -> list[Entry]:
    listed = listed_entries(own.challenge_id).select_related("player")
    before = listed.filter(sort_key__lte=own.sort_key).exclude(
        sort_key=own.sort_key, id__gte=own.id
    )
    after = beyond(listed, ORDER, Cursor(own.sort_key, own.id))
    middle = [own] if own.listed else []
    return [*reversed(list(before.reverse()[:NEIGHBOURS])), *middle, *after[:NEIGHBOURS]]


def _ranked(run: Sequence[Entry], ahead: dict[int, int]) -> list[Row]:
    """Ranks consecutive entries. The first may be tied with some that come before them."""
    if not run:
        return []
    first = run[0].sort_key
    tied = [Row(ahead[first] + 1, entry) for entry in run if entry.sort_key == first]
    later = with_ranks(run[len(tied) :], lambda entry: entry.sort_key, ahead[first + 1] + 1)
    return tied + [Row(*row) for row in later]


def _bar_edges(field: Field) -> list[int]:
    """Sort keys that cut the winners into bars of one width, with the median near the middle."""
    winners = field.ahead_of([ordering.FIRST_LOSING_KEY])[ordering.FIRST_LOSING_KEY]
    if not winners:
        return []
    median = field.key_at(winners // 2)
    median_ms = ordering.score_in(median)
    widths = (seconds * 1000 for seconds in BAR_SECONDS)
    width = next((w for w in widths if w * BARS >= 2.5 * median_ms), BAR_SECONDS[-1] * 1000)
    # Every win of one deal clears the same cards, so winners' keys differ by their scores alone.
    return [median - median_ms + bar * width for bar in range(BARS)] + [ordering.FIRST_LOSING_KEY]


def _bar(low: int, high: int, ahead: dict[int, int], own: Entry | None) -> Bar:
    to_ms = None if high == ordering.FIRST_LOSING_KEY else ordering.score_in(high)
    mine = own is not None and low <= own.sort_key < high
    return Bar(ordering.score_in(low), to_ms, ahead[high] - ahead[low], mine)
