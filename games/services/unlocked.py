"""Reading and writing a session in one statement each, with no lock and no transaction."""

from uuid import UUID

from accounts import rows
from accounts.models import Player
from games.models import Action, Challenge, GameSession

READ = f"""
    SELECT {rows.columns(GameSession, "s")}, {rows.columns(Challenge, "c")}
    FROM games_gamesession s LEFT JOIN games_challenge c ON c.id = s.challenge_id
    WHERE s.id = %s AND s.player_id = %s"""

# The update matches only if nothing has happened since the read, and the log follows the update.
WRITE = """
    WITH moved AS (
        UPDATE games_gamesession
        SET version = %s, line = %s, status = %s, cleared = %s, undos = %s, hints = %s, hint = %s
        WHERE id = %s AND player_id = %s AND version = %s AND finished_at IS NULL
        RETURNING id
    )
    INSERT INTO games_action (session_id, number, batch, move, at)
    SELECT id, %s + place, %s, move, %s
    FROM moved, unnest(string_to_array(%s, ',')) WITH ORDINALITY AS moves (move, place)
    RETURNING number"""

SESSION_COLUMNS = len(GameSession._meta.concrete_fields)


def read(player: Player, session_id: UUID) -> GameSession | None:
    row = rows.fetch(READ, [session_id, player.pk])
    if row is None:
        return None
    session = GameSession.from_db("default", [], row[:SESSION_COLUMNS])
    if session.challenge_id:
        session.challenge = Challenge.from_db("default", [], row[SESSION_COLUMNS:])
    return session


def write(session: GameSession, log: list[Action]) -> bool:
    """For one batch that leaves the game unfinished. False if another request got there first."""
    s, batch = session, log[0].batch
    changes = [s.version, s.line, str(s.status), s.cleared, s.undos, s.hints, s.hint]
    actions = [batch, batch, log[0].at, ",".join(action.move for action in log)]
    return rows.fetch(WRITE, [*changes, s.id, s.player_id, batch, *actions]) is not None
