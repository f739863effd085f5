from typing import Any

from django.db import models


class Milliseconds(models.Func):
    """A duration in whole milliseconds, rounded down."""

    template = "CAST(FLOOR(EXTRACT(EPOCH FROM %(expressions)s) * 1000) AS bigint)"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        # Django keeps SQLite's durations as microseconds.
        return self.as_sql(compiler, connection, template="(%(expressions)s / 1000)", **extra)


class Duration(models.Func):
    """Of so many milliseconds."""

    template = "(%(expressions)s * INTERVAL '1 millisecond')"
    output_field = models.DurationField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="(%(expressions)s * 1000)", **extra)


class NewUUID(models.Func):
    """A random one for each row."""

    template = "gen_random_uuid()"
    output_field = models.UUIDField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="lower(hex(randomblob(16)))", **extra)


def looked_up(model: type[models.Model], key: str, field: str) -> models.Subquery:
    """A field of the row that a foreign key names, in place of a join, for a query of few rows.

    Ids grow with time. So PostgreSQL expects a merge join to stop at the last id in its statistics,
    and for rows that name newer ones it reads the whole of the other table.
    """
    return models.Subquery(model._default_manager.filter(pk=models.OuterRef(key)).values(field))
