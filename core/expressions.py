from typing import Any

from django.db import models


class Milliseconds(models.Func):
    """A duration in whole milliseconds, rounded down."""

    template = "CAST(FLOOR(EXTRACT(EPOCH FROM %(expressions)s) * 1000) AS bigint)"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        # Django keeps SQLite's durations as microseconds.
        return self.as_sql(compiler, connection, template="(%(expressions)s / 1000)", **extra)


class NewUUID(models.Func):
    """A random one for each row."""

    template = "gen_random_uuid()"
    output_field = models.UUIDField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="lower(hex(randomblob(16)))", **extra)
