"""Making moves: read the session, decide with the engine, and write if nothing has changed."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import game_clock, scoring
from games.engine import rules
from games.engine.errors import IllegalMove
from games.engine.game import Game
from games.engine.moves import HINT, RESIGN, SWEEP, UNDO, Move
from games.engine.position import Position
from games.errors import GameOver, StaleVersion, TooManyActions
from games.models import Action, GameSession, Status
from games.selectors.sessions import was_last_request
from games.services import session_rows

MOST_ACTIONS = 10_000


def make_moves(
    player: Player | None,
    session_id: UUID,
    version: int,
    moves: list[Move],
    now: datetime,
    *,
    clock_mark: str = "",
) -> GameSession:
    """Applies all the moves or none. The last request, sent again, is answered and not applied.

    `now` and `clock_mark` are the request's arrival.
    """
    session = _read_own(player, session_id)
    at = game_clock.advance(session, now, clock_mark)
    if session.version == version and not (session.finished or session.is_past_deadline(at)):
        log = apply_moves(session, [(move, at) for move in moves])
        if _write(session, log):
            return session

    # Another request, or the deadline, came first.
    session = _ended_if_late(_read_own(player, session_id), at)
    if session.version == version:
        raise _game_over(session)
    is_retry = session.version == version + len(moves)
    if not (is_retry and was_last_request(session_id, version, moves)):
        raise StaleVersion(
            _("The game is at version %(current)d, not %(sent)d."),
            current=session.version,
            sent=version,
        )
    return session


def current_session(player: Player | None, session_id: UUID, now: datetime) -> GameSession:
    """The session, ended first if its time ran out before any worker noticed."""
    session = _read_own(player, session_id)
    return _ended_if_late(session, game_clock.time_in(session, now))


def _ended_if_late(session: GameSession, at: datetime) -> GameSession:
    deadline = session.occasion.deadline
    return _end(session, deadline) if deadline and at >= deadline else session


def end_game(session_id: UUID, now: datetime) -> None:
    """Ends a game where it stands, without checking its owner; the caller must."""
    with suppress(GameSession.DoesNotExist):
        session = _read(session_id)
        at = game_clock.time_in(session, now)
        _end(session, min(at, session.occasion.deadline or at))


def apply_moves(session: GameSession, moves: Iterable[tuple[Move, datetime]]) -> list[Action]:
    """Changes the session in memory only, and returns the entries for its log."""
    batch, game = session.version, session.game
    seen = game.position
    session.hint = ""
    log = []
    for move, now in moves:
        if session.finished:
            raise _game_over(session)
        if session.version >= MOST_ACTIONS and move != RESIGN:
            raise TooManyActions(_("A game may have 10,000 actions. You can still resign."))
        if session.occasion.is_contest:
            _refuse_unseen_cards(move, seen, game.position)
        game = _apply(session, game, move, now)
        session.version += 1
        log.append(
            Action(
                session_id=session.id, number=session.version, batch=batch, move=str(move), at=now
            )
        )
    return log


def take_position(session: GameSession, game: Game, now: datetime) -> None:
    session.game, session.line = game, ",".join(map(str, game.line))
    session.cleared = game.position.cleared
    if game.position.won:
        _finish(session, Status.WON, now)
    else:
        session.status = Status.STUCK if rules.is_stuck(game.position) else Status.PLAYING


def _read(session_id: UUID) -> GameSession:
    if session := session_rows.read(session_id):
        return session
    raise GameSession.DoesNotExist


def _read_own(player: Player | None, session_id: UUID) -> GameSession:
    session = _read(session_id)
    if not (player and session.player_id == player.pk):
        raise GameSession.DoesNotExist
    return session


def _end(session: GameSession, at: datetime) -> GameSession:
    while not session.finished:
        _finish(session, Status.ENDED, at)
        if not _write(session, []):
            session = _read(session.id)
    return session


def _write(session: GameSession, log: list[Action]) -> bool:
    write = _write_finish if session.finished else session_rows.write
    if written := write(session, log):
        session.occasion.after_move()
    return written


def _write_finish(session: GameSession, log: list[Action]) -> bool:
    # What follows from a finish, such as a place on a board, commits with it or not at all.
    with transaction.atomic():
        if written := session_rows.write(session, log):
            session.occasion.after_finish()
    return written


def _apply(session: GameSession, game: Game, move: Move, now: datetime) -> Game:
    if move == RESIGN:
        _finish(session, Status.ENDED, now)
    elif move == HINT:
        session.hints += 1
        session.hint = str(game.hint())
    else:
        game = game.undo() if move == UNDO else game.play(move)
        session.undos += move == UNDO
        take_position(session, game, now)
    return game


def _refuse_unseen_cards(move: Move, seen: Position, position: Position) -> None:
    """A refused request costs nothing, so it must not be a way to test guesses about the talon."""
    for card in move.cards:
        if card not in seen.board and card not in seen.reserve:
            raise IllegalMove("not_on_the_board", card=card)
    if move == SWEEP and not set(position.showing) <= set(seen.showing):
        raise IllegalMove("unseen_sweep")


def _finish(session: GameSession, status: Status, at: datetime) -> None:
    session.status, session.finished_at = status, at
    session.score_ms = scoring.score_ms(session.elapsed_ms(at), session.undos, session.hints)


def _game_over(session: GameSession) -> GameOver:
    return GameOver(session.occasion.time_is_up if session.timed_out else _("This game is over."))
