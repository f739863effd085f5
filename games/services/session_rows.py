"""The read and the write that moves make, each for any number of games at once."""

import json
from collections.abc import Collection, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db import connection, transaction

from core import prepared_sql
from core.prepared_sql import EXPECT_FEW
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
LOG = f"games_action ({', '.join(LOGGED)})"
# Since the read, a log-in may have changed the player, another request the version, and the
# day's settling may have finished the game. The row is then left alone.
AS_READ = "id = {} AND player_id = {} AND version = {} AND finished_at IS NULL"

UPDATE_ONE = f"""
    UPDATE games_gamesession SET {", ".join(f"{column} = %s" for column in CHANGED_BY_PLAY)}
    WHERE {AS_READ.format("%s", "%s", "%s")}"""
# One statement is a transaction of its own, which spares PostgreSQL three round trips.
WRITE_ALL = f"""
    WITH new AS MATERIALIZED (
        SELECT sent.* FROM (
            SELECT * FROM json_to_recordset(%s::json)
            AS ({prepared_sql.typed(GameSession, WRITTEN)}, was integer) {EXPECT_FEW}
        ) sent, LATERAL (
            SELECT FROM games_gamesession
            WHERE {AS_READ.format("sent.id", "sent.player_id", "sent.was")} FOR NO KEY UPDATE {{}}
        ) locked {EXPECT_FEW}
    ), updated AS (
        UPDATE games_gamesession s
        SET {", ".join(f"{column} = new.{column}" for column in CHANGED_BY_PLAY)}
        FROM new WHERE s.id = new.id RETURNING s.id
    ), logged AS (
        INSERT INTO {LOG}
        SELECT * FROM json_to_recordset(%s::json) AS ({prepared_sql.typed(Action, LOGGED)})
        WHERE session_id = ANY(ARRAY(SELECT id FROM updated))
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
        sent = [_as_json((*WRITTEN, "was"), rows), _as_json(LOGGED, log_rows)]
        found = prepared_sql.fetch_all(WRITE_WAITING if wait else WRITE_UNLOCKED, sent)
        return {session_id for (session_id,) in found}
    with transaction.atomic(savepoint=False):
        matched = [
            change
            for change, row in zip(changes, rows, strict=True)
            if prepared_sql.update(UPDATE_ONE, row)
        ]
        add_log([action for _, log in matched for action in log])
    return {session.id for session, _ in matched}


def add_log(log: list[Action]) -> None:
    """In a fraction of the time that the ORM would hold the lock."""
    prepared_sql.insert_many(LOG, [_logged(action) for action in log])


def _as_json(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    return json.dumps([dict(zip(names, row, strict=True)) for row in rows], default=_as_text)


def _as_text(value: datetime | UUID) -> str:
    return value.isoformat() if isinstance(value, datetime) else value.hex
