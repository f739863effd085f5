"""Django's PostgreSQL backend, quick to notice that the server has gone, or has come back."""

import select
import time
from typing import Any, ClassVar, Self

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

SECONDS_TO_CONNECT = 2
# How PostgreSQL refuses a connection when its disk has no room for the cache of its catalogue.
# A refusal carries no code, and this text is never translated.
NO_ROOM_TO_CONNECT = "could not write init file"


class PooledConnection(psycopg.Connection[Any]):
    # The pool only logs it.
    last_refusal: ClassVar[str] = ""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            connection = super().connect(*args, **kwargs)
        except psycopg.OperationalError as refusal:
            cls.last_refusal = str(refusal)
            raise
        cls.last_refusal = ""
        return connection


class DatabaseWrapper(base.DatabaseWrapper):
    # Set by a thread that would otherwise take a connection and give it back for every request.
    keeps_its_connection = False

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            given = {} if pool is True else pool
            settings_dict["OPTIONS"]["pool"] = {"connection_class": PooledConnection, **given}
        super().__init__(settings_dict, *args, **kwargs)

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this before and after each request."""
        is_kept = self.keeps_its_connection and self.connection and not self.errors_occurred
        if not is_kept or self.connection.closed or _has_been_closed(self.connection):
            super().close_if_unusable_or_obsolete()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = self._from_the_pool(conn_params)
        pool: Any = self.pool  # type: ignore[attr-defined]
        if pool and _has_been_closed(connection):
            # The server has restarted, so the pool's other connections are likely dead too.
            pool.putconn(connection)
            pool.check()
            return self._from_the_pool(conn_params)
        return connection

    def _from_the_pool(self, conn_params: dict[str, Any]) -> Any:
        """Each asking makes the pool try the server afresh, so play resumes as soon as it can."""
        deadline = time.monotonic() + SECONDS_TO_CONNECT
        while True:
            try:
                return super().get_new_connection(conn_params)
            except PoolTimeout as timeout:
                if time.monotonic() < deadline:
                    continue
                if NO_ROOM_TO_CONNECT in PooledConnection.last_refusal:
                    raise psycopg.errors.DiskFull(PooledConnection.last_refusal) from timeout
                raise


def _has_been_closed(connection: Any) -> bool:
    """An idle connection has nothing to read, unless it is the server's goodbye."""
    socket = select.poll()
    socket.register(connection.fileno(), select.POLLIN)
    return bool(socket.poll(0))
