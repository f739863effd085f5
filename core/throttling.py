"""Rate limits, counted in fixed windows in the cache that all web processes share."""

import time
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.core.cache import cache

WINDOW_SECONDS = 60


# A process tells the shared cache of a caller's requests in batches, which spares most requests a
# round trip. A limit can be overshot by about one batch for each process.
LEAST_BATCH = 10
BATCHES_TO_A_LIMIT = 20


@dataclass
class Count:
    shared: int = 0
    unreported: int = 0


@lru_cache(maxsize=1)
def counts_in(window: int) -> defaultdict[object, Count]:
    """This process's counts, forgotten when the window moves on."""
    return defaultdict(Count)


def allows(who: str, limit: int) -> bool:
    """Counts a request, and says whether it is within this window's limit."""
    if not settings.RATE_LIMITS:
        return True
    window = int(time.time() // WINDOW_SECONDS)
    count = counts_in(window)[who]
    count.unreported += 1
    if count.unreported >= max(LEAST_BATCH, limit // BATCHES_TO_A_LIMIT):
        batch, count.unreported = count.unreported, 0
        count.shared = max(count.shared + batch, _add(f"requests:{who}:{window}", batch))
    return count.shared + count.unreported <= limit


def is_spent(who: str, limit: int) -> bool:
    """Whether allows() has counted up to the limit in this window. It counts nothing itself."""
    count = counts_in(int(time.time() // WINDOW_SECONDS)).get(who)
    return count is not None and count.shared + count.unreported >= limit


def network_of(address: str, bits: int = 64) -> str:
    """What to count by. Whoever has one IPv6 address has a whole block of them."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), bits), strict=False))


def seconds_left() -> float:
    return max(1, WINDOW_SECONDS - time.time() % WINDOW_SECONDS)


def _add(key: str, requests: int) -> int:
    try:
        return cache.incr(key, requests)
    except ValueError:
        cache.add(key, requests, WINDOW_SECONDS)
        return requests
