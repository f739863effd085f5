"""Reading and writing a session in one statement each, with no lock taken beforehand."""

from uuid import UUID

from accounts import prepared_sql
from accounts.logins import SessionStore, login_query
from games.models import Action, Challenge, GameSession

COLUMNS = f"{prepared_sql.columns(GameSession, 's')}, {prepared_sql.columns(Challenge, 'c')}"
ITS_CHALLENGE = "LEFT JOIN games_challenge c ON c.id = s.challenge_id"
READ = f"SELECT {COLUMNS} FROM games_gamesession s {ITS_CHALLENGE} WHERE s.id = %s"
READ_WITH_LOGIN = login_query(
    COLUMNS, f"LEFT JOIN games_gamesession s ON s.id = %s {ITS_CHALLENGE}"
)

# The update matches only if nothing has happened since the read, and the log follows the update.
WRITE = """
    WITH moved AS (
        UPDATE games_gamesession
        SET version = %s, line = %s, status = %s, cleared = %s, undos = %s, hints = %s, hint = %s,
            finished_at = %s, score_ms = %s
        WHERE id = %s AND player_id = %s AND version = %s AND finished_at IS NULL
        RETURNING id
    )
    INSERT INTO games_action (session_id, number, batch, move, at)
    SELECT id, %s + place, %s, move, %s
    FROM moved, unnest(string_to_array(%s, ',')) WITH ORDINALITY AS moves (move, place)
    RETURNING number"""

SESSION_COLUMNS = len(GameSession._meta.concrete_fields)


def read(session_id: UUID, login: SessionStore) -> GameSession | None:
    """Whoever's it is. The caller's login, if they have one, is loaded by the same query."""
    if not prepared_sql.is_available():
        return None
    row = login.load_by(READ_WITH_LOGIN, session_id) or prepared_sql.fetch(READ, [session_id])
    if row is None or row[0] is None:
        return None
    session = GameSession.from_db("default", [], row[:SESSION_COLUMNS])
    if session.challenge_id:
        session.challenge = Challenge.from_db("default", [], row[SESSION_COLUMNS:])
    return session


def write(session: GameSession, log: list[Action]) -> bool:
    """For one batch. False if another request got there first."""
    s, batch = session, log[0].batch
    changes = [s.version, s.line, str(s.status), s.cleared, s.undos, s.hints, s.hint]
    changes += [s.finished_at, s.score_ms]
    actions = [batch, batch, log[0].at, ",".join(action.move for action in log)]
    return prepared_sql.fetch(WRITE, [*changes, s.id, s.player_id, batch, *actions]) is not None
