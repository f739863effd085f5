"""The cache holds rate-limit counters, which must not take logins down when its store fails."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any, ClassVar

from django.conf import settings
from django.core.cache import caches
from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.filebased import FileBasedCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from django.core.files import locks
from redis import RedisError

logger = logging.getLogger(__name__)
REST_SECONDS = 5
SWEEP_SECONDS = 60


class SharedFiles(FileBasedCache):
    """Django's file cache, made to count truly across processes and never to drop a live count.

    What a full disk will not take is kept in this process's memory.
    """

    next_sweep: ClassVar[float] = 0
    _overflow = LocMemCache("overflow", {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    def add(self, *args: Any, **kwargs: Any) -> bool:
        with self._lock():
            return super().add(*args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> int:
        with self._lock():
            return super().incr(*args, **kwargs)

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None
    ) -> None:
        try:
            super().set(key, value, timeout, version)
        except OSError:
            self._overflow.set(key, value, timeout, version)
        else:
            self._overflow.delete(key, version)

    def get(self, key: str, default: Any = None, version: Any = None) -> Any:
        return self._overflow.get(key, super().get(key, default, version), version)

    def has_key(self, key: str, version: Any = None) -> bool:
        return self._overflow.has_key(key, version) or super().has_key(key, version)

    def delete(self, key: str, version: Any = None) -> bool:
        return self._overflow.delete(key, version) | super().delete(key, version)

    def _createdir(self) -> None:
        with suppress(OSError):
            super()._createdir()  # type: ignore[misc]

    @contextmanager
    def _lock(self) -> Iterator[None]:
        with ExitStack() as exits:
            with suppress(OSError):
                file = exits.enter_context((settings.DATA_DIR / "cache.lock").open("a"))
                locks.lock(file, locks.LOCK_EX)
            yield

    def _cull(self) -> None:
        """Django lists the folder at every write, and deletes at random when it is full."""
        if time.monotonic() >= SharedFiles.next_sweep:
            SharedFiles.next_sweep = time.monotonic() + SWEEP_SECONDS
            # Apart, since the write may be part of a move.
            Thread(target=self._delete_expired, daemon=True).start()

    def _delete_expired(self) -> None:
        for name in self._list_cache_files():  # type: ignore[attr-defined]
            with suppress(OSError), Path(name).open("rb") as file:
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
