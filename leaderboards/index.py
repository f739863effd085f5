"""Redis sorted sets over the boards: entry ids, scored by sort key. Never the truth."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import Any, ClassVar
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from redis import RedisError

from core.redis_client import redis_at

logger = logging.getLogger(__name__)
LIFETIME = timedelta(days=4)
REST_SECONDS = 5
CHUNK = 5_000


class Unavailable(Exception):
    """There is no Redis, it is not answering, or this index is incomplete."""


class Index:
    # After a failure Redis is left alone for a while, so a frozen one slows few requests.
    next_try: ClassVar[float] = 0

    def __init__(self, edition: UUID, count: int = 0) -> None:
        self.key, self.count = f"tens:board:{edition}", count

    def ahead_of(self, keys: Sequence[int]) -> list[int]:
        return self._ask([("ZCOUNT", self.key, "-inf", f"({key}") for key in keys])

    def key_at(self, position: int) -> int:
        [[member]] = self._ask([("ZRANGE", self.key, position, position)])
        return int(self._ask([("ZSCORE", self.key, member)])[0])

    def size(self) -> int:
        with self._redis() as redis:
            return int(redis.zcard(self.key))

    def add(self, entries: Iterable[tuple[int, int]]) -> None:
        """Takes ids with their sort keys. A lost write only leaves the index incomplete."""
        remaining = iter(entries)
        with suppress(Unavailable), self._redis() as redis:
            while chunk := {str(id_): key for id_, key in islice(remaining, CHUNK)}:
                redis.pipeline().zadd(self.key, chunk).expire(self.key, LIFETIME).execute()

    def discard(self) -> None:
        with suppress(Unavailable), self._redis() as redis:
            redis.unlink(self.key)

    def _ask(self, commands: Iterable[tuple[Any, ...]]) -> list[Any]:
        with self._redis() as redis:
            pipe = redis.pipeline().zcard(self.key)
            for command in commands:
                pipe.execute_command(*command)
            size, *answers = pipe.execute()
        if size != self.count:
            raise Unavailable
        return list(answers)

    @contextmanager
    def _redis(self) -> Iterator[Any]:
        if not settings.REDIS_URL or time.monotonic() < Index.next_try:
            raise Unavailable
        try:
            yield redis_at(settings.REDIS_URL)
        except RedisError as error:
            logger.warning("Redis is away, so ranks come from SQL: %s", error)
            Index.next_try = time.monotonic() + REST_SECONDS
            raise Unavailable from error


def discard_indexes_on_commit(editions: Iterable[UUID]) -> None:
    transaction.on_commit(partial(_discard_all, [Index(edition) for edition in editions]))


def _discard_all(indexes: list[Index]) -> None:
    if indexes:
        with suppress(Unavailable), indexes[0]._redis() as redis:
            redis.unlink(*(index.key for index in indexes))


def redis_answers() -> bool:
    try:
        Index(uuid4()).size()
    except Unavailable:
        return False
    return True
