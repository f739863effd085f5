"""The cache holds rate-limit counters, and those must not take logins down with Redis."""

import logging
import time
from typing import Any, ClassVar

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)
REST_SECONDS = 5


def _with_fallback(operation: str) -> Any:
    def method(self: "RedisOrFiles", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisOrFiles.next_try:
            try:
                return getattr(RedisCache, operation)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, so the cache uses files: %s", error)
                RedisOrFiles.next_try = time.monotonic() + REST_SECONDS
        return getattr(caches["files"], operation)(*args, **kwargs)

    return method


class RedisOrFiles(RedisCache):
    """Redis, or the file cache for a few seconds after Redis has failed."""

    next_try: ClassVar[float] = 0

    add = _with_fallback("add")
    get = _with_fallback("get")
    set = _with_fallback("set")
    incr = _with_fallback("incr")
    delete = _with_fallback("delete")
