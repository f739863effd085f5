"""Making moves."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db import transaction

from accounts.models import Player
from games import scoring, signals
from games.engine import rules
from games.engine.errors import IllegalMove
from games.engine.game import Game
from games.engine.moves import HINT, RESIGN, SWEEP, UNDO, Move
from games.engine.position import Position
from games.errors import StaleVersion, TooManyActions
from games.models import Action, GameSession, Status
from games.selectors.sessions import sessions_of, was_last_request
from games.services import session_rows

MOST_ACTIONS = 10_000
CHANGED_BY_PLAY = (
    *("line", "version", "status", "cleared", "undos", "hints", "hint"),
    *("finished_at", "score_ms"),
)


def make_moves(
    player: Player | None,
    session_id: UUID,
    version: int,
    moves: list[Move],
    now: datetime,
    glimpse: GameSession | None = None,
) -> GameSession:
    """Applies all the moves or none. The last request, sent again, is answered and not applied."""
    timed = [(move, now) for move in moves]
    # Nearly every move is in turn, so an unlocked read will do. The rest go on to take the lock.
    is_own = glimpse and player and glimpse.player_id == player.pk
    if glimpse and is_own and _is_in_turn(glimpse, version, now) and _try_unlocked(glimpse, timed):
        return glimpse

    with transaction.atomic():
        session = _lock(player, session_id)
        if _is_in_turn(session, version, now):
            log = apply_moves(session, timed)
            Action.objects.bulk_create(log)
            _save(session)
            return session
        _end_if_overdue(session, now)
    # Raised after the commit, which has to keep an ending by the deadline.
    if session.version == version:
        raise IllegalMove(_game_over(session))
    is_retry = session.version == version + len(moves)
    if not (is_retry and was_last_request(session_id, version, moves)):
        raise StaleVersion(f"The game is at version {session.version}, not {version}.")
    return session


def current_session(player: Player | None, session_id: UUID, now: datetime) -> GameSession:
    """The session, ended first if its time ran out before any worker noticed."""
    session = sessions_of(player).get(pk=session_id)
    if not session.finished and session.is_past_deadline(now):
        with transaction.atomic():
            session = _lock(player, session_id)
            _end_if_overdue(session, now)
    return session


def apply_moves(session: GameSession, moves: Iterable[tuple[Move, datetime]]) -> list[Action]:
    """Changes the session in memory only, and returns the entries for its log."""
    batch, game = session.version, session.game
    seen = game.position
    session.hint = ""
    log = []
    for move, now in moves:
        if session.finished:
            raise IllegalMove(_game_over(session))
        if session.version >= MOST_ACTIONS and move != RESIGN:
            raise TooManyActions(f"A game may have {MOST_ACTIONS:,} actions. You can still resign.")
        if session.challenge_id:
            _refuse_unseen_cards(move, seen, game.position)
        game = _apply(session, game, move, now)
        session.version += 1
        log.append(
            Action(session=session, number=session.version, batch=batch, move=str(move), at=now)
        )
    return log


def take_position(session: GameSession, game: Game, now: datetime) -> None:
    session.game, session.line = game, ",".join(map(str, game.line))
    session.cleared = game.position.cleared
    if game.position.won:
        _finish(session, Status.WON, now)
    else:
        session.status = Status.STUCK if rules.is_stuck(game.position) else Status.PLAYING


def _try_unlocked(session: GameSession, moves: Iterable[tuple[Move, datetime]]) -> bool:
    log = apply_moves(session, moves)
    if not session.finished:
        return session_rows.write(session, log)
    with transaction.atomic():
        if written := session_rows.write(session, log):
            signals.game_finished.send(GameSession, session=session)
    return written


def _is_in_turn(session: GameSession, version: int, now: datetime) -> bool:
    return session.version == version and not (session.finished or session.is_past_deadline(now))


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
            raise IllegalMove(rules.not_on_the_board(card))
    if move == SWEEP and not set(position.showing) <= set(seen.showing):
        raise IllegalMove("A sweep may take only cards that were face up when it was sent.")


def _finish(session: GameSession, status: Status, at: datetime) -> None:
    session.status, session.finished_at = status, at
    session.score_ms = scoring.score_ms(session.elapsed_ms(at), session.undos, session.hints)


def _end_if_overdue(session: GameSession, now: datetime) -> None:
    if session.challenge and session.is_past_deadline(now) and not session.finished:
        _finish(session, Status.ENDED, session.challenge.deadline)
        _save(session)


def _game_over(session: GameSession) -> str:
    if session.timed_out:
        return "Time is up: this daily closed 15 minutes after midnight."
    return "This game is over."


def _lock(player: Player | None, session_id: UUID) -> GameSession:
    # Racing requests, and the day's settlement, take turns at this row.
    sessions = sessions_of(player).select_for_update(of=["self"], no_key=True)
    return sessions.get(pk=session_id)


def _save(session: GameSession) -> None:
    session.save(update_fields=CHANGED_BY_PLAY)
    if session.finished:
        signals.game_finished.send(GameSession, session=session)
