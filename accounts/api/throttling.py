import time

from django.conf import settings
from django.core.cache import cache
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.api.authentication import caller

WINDOW_SECONDS = 60
PER_PLAYER = 600
# Callers who are not yet players share their address's allowance, a whole classroom perhaps.
PER_ADDRESS = 1200


class PlayerThrottle(BaseThrottle):
    """Counts requests in fixed windows, in the cache that all web processes share."""

    def allow_request(self, request: Request, view: object) -> bool:
        if not settings.RATE_LIMITS:
            return True
        player = caller(request)
        who, limit = (player.pk, PER_PLAYER) if player else (self.get_ident(request), PER_ADDRESS)
        return _count(f"requests:{who}:{time.time() // WINDOW_SECONDS:.0f}") <= limit

    def wait(self) -> float:
        return max(1, WINDOW_SECONDS - time.time() % WINDOW_SECONDS)


def _count(key: str) -> int:
    try:
        return cache.incr(key)
    except ValueError:
        cache.add(key, 1, WINDOW_SECONDS)
        return 1
