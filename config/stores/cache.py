"""The cache holds rate-limit counters, and those must not take logins down with Redis."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar

from django.conf import settings
from django.core.cache import caches
from django.core.cache.backends.filebased import FileBasedCache
from django.core.cache.backends.redis import RedisCache
from django.core.files import locks
from redis import RedisError

logger = logging.getLogger(__name__)
REST_SECONDS = 5
SWEEP_SECONDS = 60


class SharedFiles(FileBasedCache):
    """Django's file cache, made to count truly across processes and never to drop a live count."""

    next_sweep: ClassVar[float] = 0

    def add(self, *args: Any, **kwargs: Any) -> bool:
        with self._lock():
            return super().add(*args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> int:
        with self._lock():
            return super().incr(*args, **kwargs)

    @contextmanager
    def _lock(self) -> Iterator[None]:
        with (settings.DATA_DIR / "cache.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield

    def _cull(self) -> None:
        """Django lists the folder at every write, and deletes at random when it is full."""
        if time.monotonic() < SharedFiles.next_sweep:
            return
        SharedFiles.next_sweep = time.monotonic() + SWEEP_SECONDS
        for name in self._list_cache_files():  # type: ignore[attr-defined]
            with suppress(FileNotFoundError), Path(name).open("rb") as file:
                self._is_expired(file)  # type: ignore[attr-defined]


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
