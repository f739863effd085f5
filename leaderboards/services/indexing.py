"""Mending the Redis index."""

from contextlib import suppress
from datetime import datetime, timedelta

from games import days
from leaderboards.index import CHUNK, Index, Unavailable
from leaderboards.models import Tally
from leaderboards.selectors.counting import listed_entries

DAYS_INDEXED = 3


def mend_indexes(now: datetime) -> None:
    since = days.day_at(now) - timedelta(days=DAYS_INDEXED)
    with suppress(Unavailable):
        for tally in Tally.objects.filter(challenge__date__gt=since):
            _mend(tally)


def _mend(tally: Tally) -> None:
    index = Index(tally.edition)
    size = index.size()
    # Read after the size: the database hears first, so it is never behind unless it was restored.
    count = Tally.objects.values_list("count", flat=True).get(pk=tally.pk)
    if size > count:
        index.discard()
    if size != count:
        # Adding is all it takes, so results that arrive meanwhile are not lost.
        index.add(listed_entries(tally.pk).values_list("id", "sort_key").iterator(CHUNK))
