"""The read and the write that every move makes. Neither takes a lock beforehand."""

from operator import attrgetter
from uuid import UUID

from core import prepared_sql
from games.models import Action, Challenge, GameSession

READ = f"""
    SELECT {prepared_sql.columns(GameSession, "s")}, {prepared_sql.columns(Challenge, "c")}
    FROM games_gamesession s LEFT JOIN games_challenge c ON c.id = s.challenge_id
    WHERE s.id = %s"""
SESSION_COLUMNS = len(GameSession._meta.concrete_fields)

CHANGED_BY_PLAY = (
    *("line", "version", "status", "cleared", "undos", "hints", "hint"),
    *("moved_at", "clock_shift_ms", "finished_at", "score_ms"),
)
# Since the read, a log-in may have changed the player, another request the version, and the
# day's settling may have finished the game. The update then matches nothing.
UPDATE = f"""
    UPDATE games_gamesession SET {", ".join(f"{column} = %s" for column in CHANGED_BY_PLAY)}
    WHERE id = %s AND player_id = %s AND version = %s AND finished_at IS NULL"""
LOG = "games_action (session_id, number, batch, move, at)"

_changes = attrgetter(*CHANGED_BY_PLAY)


def read(session_id: UUID) -> GameSession | None:
    """Reads the session without checking its owner; the caller must."""
    row = prepared_sql.fetch(READ, [session_id])
    if row is None:
        return None
    session = prepared_sql.instance(GameSession, row[:SESSION_COLUMNS])
    if session.challenge_id:
        session.challenge = prepared_sql.instance(Challenge, row[SESSION_COLUMNS:])
    return session


def write(session: GameSession, log: list[Action]) -> bool:
    """Saves the session and adds to its log. False, and nothing written, if the row has changed."""
    as_read = [session.id, session.player_id, session.version - len(log)]
    changes = [*_changes(session), *as_read]
    return prepared_sql.update_then_insert(UPDATE, changes, LOG, _log_rows(session, log))


def add_log(session: GameSession, log: list[Action]) -> None:
    """For a whole game at once, in a fraction of the time that the ORM would hold the lock."""
    prepared_sql.insert_many(LOG, _log_rows(session, log))


def _log_rows(session: GameSession, log: list[Action]) -> list[tuple[object, ...]]:
    return [(session.id, action.number, action.batch, action.move, action.at) for action in log]
