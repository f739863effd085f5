"""Counting entries in rank order: from the Redis index if it is complete, and else from SQL."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise

from django.db import connection
from django.db.models import QuerySet

from games.models import Challenge
from leaderboards.index import Index, Unavailable
from leaderboards.models import Entry, Tally

_COUNT_BETWEEN = (
    f"(SELECT COUNT(*) FROM {Entry._meta.db_table}"
    " WHERE challenge_id = %s AND listed AND sort_key >= %s AND sort_key < %s)"
)


def listed_entries(challenge: Challenge | int) -> QuerySet[Entry]:
    return Entry.objects.filter(challenge=challenge, listed=True).order_by("sort_key", "id")


class Field:
    """Everyone on one challenge's board."""

    def __init__(self, challenge: Challenge) -> None:
        tally = Tally.objects.filter(challenge=challenge).first() or Tally()
        self.challenge, self.size = challenge, tally.count
        self._index = Index(tally.edition, tally.count)

    def ahead_of(self, keys: Sequence[int]) -> dict[int, int]:
        """For each sort key, how many entries have a lower one."""
        keys = sorted(set(keys))
        if not (self.size and keys):
            return dict.fromkeys(keys, 0)
        with suppress(Unavailable):
            return dict(zip(keys, self._index.ahead_of(keys), strict=True))
        # Adjoining ranges, so that any number of keys cost one pass over the index.
        ranges = [value for span in pairwise([0, *keys]) for value in (self.challenge.pk, *span)]
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join([_COUNT_BETWEEN] * len(keys))}", ranges)
            return dict(zip(keys, accumulate(cursor.fetchone()), strict=True))

    def key_at(self, position: int) -> int:
        """The sort key at a position counted from 0."""
        with suppress(Unavailable):
            return self._index.key_at(position)
        keys = listed_entries(self.challenge).values_list("sort_key", flat=True)
        # An entry may have been removed since the tally was read.
        return next(iter(keys[position : position + 1]), 0)

    def rank_of(self, entry: Entry) -> int:
        return self.ahead_of([entry.sort_key])[entry.sort_key] + 1
