"""Django's PostgreSQL backend, with a health check that costs no round trip."""

import select
from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        pool: Any = self.pool  # type: ignore[attr-defined]
        if pool and _has_been_closed(connection):
            # The server has restarted, so the pool's other connections are likely dead too.
            pool.putconn(connection)
            pool.check()
            return super().get_new_connection(conn_params)
        return connection


def _has_been_closed(connection: Any) -> bool:
    """An idle connection has nothing to read, unless it is the server's goodbye."""
    socket = select.poll()
    socket.register(connection.fileno(), select.POLLIN)
    return bool(socket.poll(0))
