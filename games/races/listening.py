"""For how long the site could have heard a racer. Silence at any other time says nothing of them.

Each web process notes that it is listening, and the job that ends games reads that.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache

from games.races.models import UNSCREENED, Racer

NOTED_EVERY = timedelta(seconds=2)
# A longer gap between two notes is an outage.
LONGEST_GAP = timedelta(seconds=5)
KEY = "races:listening"


class Stretch(NamedTuple):
    since: datetime
    until: datetime


def latest(now: datetime) -> Stretch:
    """The latest stretch with no outage. If the cache has lost it, nobody has been listening."""
    return Stretch(*cache.get(KEY, (now, now)))


def note(now: datetime) -> None:
    # This also shows that the process can reach the database, where a sign of life is stored.
    if not Racer.objects.filter(UNSCREENED).exists():
        return
    since, until = latest(now)
    is_unbroken = abs(now - until) <= LONGEST_GAP
    cache.set(KEY, (since if is_unbroken else now, now), timeout=None)
