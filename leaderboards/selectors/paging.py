"""Keyset paging, and ranks that ties share."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Self, TypeVar

from django.db.models import Model, QuerySet

PAGE_SIZE = 50
Item = TypeVar("Item")
Record = TypeVar("Record", bound=Model)


class Cursor(NamedTuple):
    """The last row of a page. The next page starts after it, however the table has grown."""

    key: int
    tiebreak: int

    def __str__(self) -> str:
        return f"{self.key}-{self.tiebreak}"

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = text.split("-")
        if len(parts) != 2 or not all(part.isdecimal() and len(part) <= 15 for part in parts):
            raise ValueError(text)
        return cls(*map(int, parts))


# Sorts before every row, so the page after it is the first.
START = Cursor(0, 0)


def beyond(rows: QuerySet[Record], by: tuple[str, str], cursor: Cursor) -> QuerySet[Record]:
    """The rows that sort after the cursor."""
    key, tiebreak = by
    ties_passed: dict[str, Any] = {key: cursor.key, f"{tiebreak}__lte": cursor.tiebreak}
    return rows.filter(**{f"{key}__gte": cursor.key}).exclude(**ties_passed)


def page_of(
    rows: QuerySet[Record], by: tuple[str, str], after: Cursor | None
) -> tuple[list[Record], Cursor | None]:
    """The page, and the cursor of the next one if there is one."""
    found = list((beyond(rows, by, after) if after else rows).order_by(*by)[: PAGE_SIZE + 1])
    page = found[:PAGE_SIZE]
    return page, Cursor(*(getattr(page[-1], name) for name in by)) if found[PAGE_SIZE:] else None


def previous_page(
    rows: QuerySet[Record], by: tuple[str, str], after: Cursor | None
) -> Cursor | None:
    """The cursor of the page that ends with the row `after`. None on the first page."""
    if after is None or after == START:
        return None
    key, tiebreak = by
    ties_to_come: dict[str, Any] = {key: after.key, f"{tiebreak}__gt": after.tiebreak}
    earlier = rows.filter(**{f"{key}__lte": after.key}).exclude(**ties_to_come)
    backwards = earlier.order_by(*by).reverse().values_list(*by)
    return next((Cursor(*row) for row in backwards[PAGE_SIZE : PAGE_SIZE + 1]), START)


def with_ranks(
    items: Iterable[Item], key: Callable[[Item], int], first: int = 1
) -> Iterator[tuple[int, Item]]:
    """Ranks items that are already in order: 1, 2, 2, 4."""
    rank, last_key = first, None
    for place, item in enumerate(items, first):
        if (this_key := key(item)) != last_key:
            rank, last_key = place, this_key
        yield rank, item
