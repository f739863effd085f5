"""Asking the stores whether they could take a move, with a limit on the wait."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from threading import Timer

from django.conf import settings
from django.db import Error, connection, transaction

SECONDS_TO_ANSWER = 2
# PostgreSQL's codes.
DISK_FULL, READ_ONLY = "53100", "25006"


def state_of_database() -> str:
    """One of ok, away, full and read-only. Call it inside a_limited_wait()."""
    if connection.vendor == "sqlite":
        # Beginning takes the write lock, as a move would.
        with transaction.atomic():
            return state_of_data_folder()
    # Statements that are sent together are one transaction. After a failure, atomic() would wait
    # for a new connection too.
    with connection.cursor() as cursor:
        # Too many rows for that memory, so the server has to write a file. No table changes.
        cursor.execute(
            "SET LOCAL work_mem = '64kB'; SELECT current_setting('transaction_read_only'), COUNT(*)"
            " FROM generate_series(1, 5000)"
        )
        cursor.nextset()
        return "read-only" if cursor.fetchone()[0] == "on" else "ok"


def state_of_data_folder() -> str:
    try:
        with TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(bytes(64 * 1024))
    except OSError:
        return "full"
    return "ok"


def state_shown_by(error: BaseException) -> str:
    cause = error.__cause__
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)
    known = {DISK_FULL: "full", "SQLITE_FULL": "full", READ_ONLY: "read-only"}
    return known.get(str(code), "away")


@contextmanager
def a_limited_wait() -> Iterator[None]:
    """A query in here raises django.db.Error rather than wait long for a frozen database."""
    connection.ensure_connection()
    with _sqlite_limit() if connection.vendor == "sqlite" else _postgresql_limit():
        yield


@contextmanager
def _sqlite_limit() -> Iterator[None]:
    usual = connection.settings_dict["OPTIONS"]["timeout"]
    connection.connection.execute(f"PRAGMA busy_timeout = {1000 * SECONDS_TO_ANSWER}")
    try:
        yield
    finally:
        connection.connection.execute(f"PRAGMA busy_timeout = {1000 * usual}")


@contextmanager
def _postgresql_limit() -> Iterator[None]:
    """A frozen server enforces no timeout of its own, so this hangs up on it."""
    if connection.connection.closed:
        raise Error("The connection is closed.")
    with socket.socket(fileno=os.dup(connection.connection.fileno())) as line:
        timer = Timer(SECONDS_TO_ANSWER, line.shutdown, [socket.SHUT_RDWR])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
