"""The read and the write that moves make, each for any number of games at once."""

import json
from collections.abc import Collection, Sequence
from operator import attrgetter
from uuid import UUID

from django.db import connection, transaction

from core import prepared_sql
from core.prepared_sql import EXPECT_FEW, as_json, rows_from_json
from games.models import Action, Challenge, GameSession

# A session as it now stands, and the entries for its log since it was read.
Change = tuple[GameSession, list[Action]]

READ = f"""
    SELECT {prepared_sql.columns(GameSession, "s")}, {prepared_sql.columns(Challenge, "c")}
    FROM games_gamesession s LEFT JOIN games_challenge c ON c.id = s.challenge_id
    WHERE s.id IN {prepared_sql.any_of("uuid")}"""
SESSION_COLUMNS = len(GameSession._meta.concrete_fields)

CHANGED_BY_PLAY = (
    *("line", "version", "status", "cleared", "undos", "hints", "hint", "finished_at", "score_ms"),
    *("moved_at", "clock_shift_ms", "given_back_ms", "last_wait_ms", "revocable_ms"),
)
WRITTEN = (*CHANGED_BY_PLAY, "id", "player_id")
LOGGED = ("session_id", "number", "batch", "move", "at", "given_back_ms", "made_in_wait")
ADD_LOG = f"INSERT INTO games_action ({', '.join(LOGGED)}) {rows_from_json(Action, LOGGED)}"
# Since the read, a log-in may have changed the player, another request the version, and the
# day's settling may have finished the game. The row is then left alone.
AS_READ = "id = {} AND player_id = {} AND version = {} AND finished_at IS NULL"
SENT = rows_from_json(GameSession, WRITTEN, was="integer")
TO_THE_NEW = ", ".join(f"{column} = new.{column}" for column in CHANGED_BY_PLAY)

# Python's sqlite3 gives up the interpreter for each statement, and a busy process is slow to give
# it back. The write lock is held meanwhile, so any number of games take the same three statements.
SQLITE_UNCHANGED = f"""
    WITH new AS ({SENT})
    SELECT json_group_array(id) FROM new WHERE EXISTS (
        SELECT 1 FROM games_gamesession WHERE {AS_READ.format("new.id", "new.player_id", "new.was")}
    )"""
SQLITE_UPDATE = f"""
    UPDATE games_gamesession AS s SET {TO_THE_NEW}
    FROM ({SENT}) new WHERE s.id = new.id"""
# One statement is a transaction of its own, which spares PostgreSQL three round trips.
WRITE_ALL = f"""
    WITH new AS MATERIALIZED (
        SELECT sent.* FROM ({SENT} {EXPECT_FEW}) sent, LATERAL (
            SELECT FROM games_gamesession
            WHERE {AS_READ.format("sent.id", "sent.player_id", "sent.was")} FOR NO KEY UPDATE {{}}
        ) locked {EXPECT_FEW}
    ), updated AS (
        UPDATE games_gamesession s
        SET {TO_THE_NEW}
        FROM new WHERE s.id = new.id RETURNING s.id
    ), logged AS (
        {ADD_LOG} WHERE session_id = ANY(ARRAY(SELECT id FROM updated))
    )
    SELECT id FROM updated"""
WRITE_WAITING, WRITE_UNLOCKED = WRITE_ALL.format(""), WRITE_ALL.format("SKIP LOCKED")

_written, _logged = attrgetter(*WRITTEN), attrgetter(*LOGGED)


def read(session_ids: Collection[UUID]) -> dict[UUID, GameSession]:
    """Takes no lock, and checks no owner; the caller must."""
    sessions, challenges = {}, {}
    for row in prepared_sql.fetch_all(READ, [prepared_sql.listed(session_ids)]):
        session = prepared_sql.instance(GameSession, row[:SESSION_COLUMNS])
        if key := session.challenge_id:
            if key not in challenges:
                challenges[key] = prepared_sql.instance(Challenge, row[SESSION_COLUMNS:])
            session._state.fields_cache["challenge"] = challenges[key]
        sessions[session.id] = session
    return sessions


def write(changes: Sequence[Change], *, wait: bool) -> set[UUID]:
    """Saves, in one commit, the sessions whose rows are as they were read. Returns their ids.

    Without `wait` it leaves out a row that is locked, which would hold up all the others.
    """
    rows = [(*_written(session), session.version - len(log)) for session, log in changes]
    if connection.vendor == "postgresql":
        log_rows = [_logged(action) for _, log in changes for action in log]
        sent = [as_json((*WRITTEN, "was"), rows), as_json(LOGGED, log_rows)]
        found = prepared_sql.fetch_all(WRITE_WAITING if wait else WRITE_UNLOCKED, sent)
        return {session_id for (session_id,) in found}
    new = as_json((*WRITTEN, "was"), rows)
    with transaction.atomic(savepoint=False):
        [(unchanged,)] = prepared_sql.fetch_all(SQLITE_UNCHANGED, [new])
        ids = set(map(UUID, json.loads(unchanged)))
        if len(ids) < len(changes):
            return write([change for change in changes if change[0].id in ids], wait=wait)
        prepared_sql.execute(SQLITE_UPDATE, [new])
        add_log([action for _, log in changes for action in log])
    return ids


def add_log(log: list[Action]) -> None:
    """In a fraction of the time that the ORM would hold the lock."""
    if log:
        rows = as_json(LOGGED, [_logged(action) for action in log])
        prepared_sql.execute(ADD_LOG, [rows])
