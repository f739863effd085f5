from functools import cache

from django.conf import settings
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry


@cache
def redis_at(url: str) -> Redis:
    """It gives up at once, since every use of Redis has a way to do without it."""
    return Redis.from_url(url, retry=Retry(NoBackoff(), 0), **settings.REDIS_TIMEOUTS)
