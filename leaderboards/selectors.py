from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from django.db.models import F, QuerySet

from accounts.models import Player
from games.models import Challenge
from leaderboards.models import Entry

PAGE_SIZE = 50


class Cursor(NamedTuple):
    """The last row of a page. The next page starts after it, however the board has grown."""

    sort_key: int
    entry_id: int

    def __str__(self) -> str:
        return f"{self.sort_key}-{self.entry_id}"

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = text.split("-")
        if len(parts) != 2 or not all(part.isdecimal() and len(part) <= 15 for part in parts):
            raise ValueError("That is not a page of the board: follow the `next` link.")
        return cls(*map(int, parts))


class Row(NamedTuple):
    rank: int
    entry: Entry


@dataclass(frozen=True)
class Board:
    count: int
    rows: list[Row]
    next: Cursor | None
    me: Row | None


def listed_entries(challenge: Challenge) -> QuerySet[Entry]:
    return Entry.objects.filter(challenge=challenge, listed=True)


def board(challenge: Challenge, viewer: Player | None, after: Cursor | None = None) -> Board:
    listed = listed_entries(challenge)
    page = listed.select_related("player").order_by("sort_key", "id")
    if after:
        page = page.filter(sort_key__gte=after.sort_key)
        page = page.exclude(sort_key=after.sort_key, id__lte=after.entry_id)
    entries = list(page[: PAGE_SIZE + 1])
    last = entries[PAGE_SIZE - 1] if len(entries) > PAGE_SIZE else None
    own = viewer.entries.filter(challenge=challenge).first() if viewer else None
    return Board(
        count=listed.count(),
        rows=_ranked(listed, entries[:PAGE_SIZE]),
        next=Cursor(last.sort_key, last.id) if last else None,
        me=Row(listed.filter(sort_key__lt=own.sort_key).count() + 1, own) if own else None,
    )


def _ranked(listed: QuerySet[Entry], run: Sequence[Entry]) -> list[Row]:
    """Ranks consecutive entries. Only the first key's tie can reach back before the run."""
    if not run:
        return []
    first_key = run[0].sort_key
    ranks = {first_key: listed.filter(sort_key__lt=first_key).count() + 1}
    through_first = listed.filter(sort_key__lte=first_key).count()
    later = [entry for entry in run if entry.sort_key != first_key]
    for rank, entry in enumerate(later, through_first + 1):
        ranks.setdefault(entry.sort_key, rank)
    return [Row(ranks[entry.sort_key], entry) for entry in run]


def exported_results(player: Player) -> list[Any]:
    results = player.entries.order_by("challenge__date", "challenge__variant").values(
        *("won", "cleared", "score_ms", "listed"),
        date=F("challenge__date"),
        variant=F("challenge__variant"),
        final_rank=F("final__rank"),
    )
    return list(results)
