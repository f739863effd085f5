"""One game: applying moves to it, ending it, and saving it."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import game_clock, moves_in_hand, scoring
from games.engine import rules
from games.engine.cards import PACK
from games.engine.errors import IllegalMove
from games.engine.game import Game
from games.engine.moves import HINT, RESIGN, SWEEP, Move
from games.engine.position import Position
from games.errors import GameOver, TooManyActions
from games.models import Action, GameSession, Status
from games.search_limit import search_limit
from games.services import session_rows

MOST_ACTIONS = 10_000


def current_session(player: Player | None, session_id: UUID, now: datetime) -> GameSession:
    """The session, ended first if its time ran out before any worker noticed."""
    return ended_if_late(read_own(player, session_id), now)


def ended_if_late(session: GameSession, now: datetime) -> GameSession:
    """It stays open past its limit while a move that came in time may still be in hand."""
    if not _is_overdue(session, now):
        return session
    made_until = moves_in_hand.made_until(now)
    # Such a move may have been answered since the game was read.
    session = _read(session.id)
    while session.deadline and _is_overdue(session, made_until):
        session = _try_to_end(session, session.deadline)
    return session


def _is_overdue(session: GameSession, now: datetime) -> bool:
    return not session.finished and session.is_past_deadline(game_clock.time_in(session, now))


def end_game(session_id: UUID, now: datetime) -> None:
    """Ends a game where it stands, without checking its owner; the caller must.

    One whose time is up takes no more moves anyway, and ends as ended_if_late() allows.
    """
    with suppress(GameSession.DoesNotExist):
        session = ended_if_late(_read(session_id), now)
        while not (session.finished or _is_overdue(session, now)):
            session = _try_to_end(session, game_clock.time_in(session, now))


def apply_moves(
    session: GameSession, moves: Iterable[tuple[Move, datetime]], made_in_wait: bool = False
) -> list[Action]:
    """Changes the session in memory only, and returns the entries for its log."""
    batch, game = session.version, session.game
    seen, occasion, deals_behind = game.position, session.occasion, session.deals_behind
    hinted = None
    log = []
    for move, now in moves:
        if session.finished:
            raise game_over(session)
        if session.version >= MOST_ACTIONS and move != RESIGN:
            raise TooManyActions(_("A game may have 10,000 actions. You can still resign."))
        occasion.check(move)
        if session.deals_behind != deals_behind:
            # Nothing of a new deal has been seen, though its cards have the same names.
            seen = seen._replace(board=(), reserve=())
        if occasion.is_contest and not seen.variant.face_up:
            _refuse_unseen_cards(move, seen, game.position)
        if move == HINT:
            hinted = game
        game = _apply(session, game, move, now)
        session.version += 1
        log.append(
            Action(
                session_id=session.id,
                number=session.version,
                batch=batch,
                move=str(move),
                at=now,
                given_back_ms=session.given_back_ms,
                made_in_wait=made_in_wait,
            )
        )
    # Only the last is ever shown, and each may take a search.
    session.hint = _hint(session, hinted) if hinted else ""
    return log


def take_position(session: GameSession, game: Game, now: datetime) -> None:
    session.cleared = session.deals_behind * len(PACK) + game.position.cleared
    if game.position.won and not session.occasion.has_one_deal:
        game = Game.begin(game.position.variant, session.deck_in_play)
    session.game, session.line = game, ",".join(map(str, game.line))
    if game.position.won:
        _finish(session, Status.WON, now)
    else:
        session.status = Status.STUCK if rules.is_stuck(game.position) else Status.PLAYING


def owns(player: Player | None, session: GameSession) -> bool:
    return player is not None and session.player_id == player.pk


def read_own(player: Player | None, session_id: UUID) -> GameSession:
    session = _read(session_id)
    if not owns(player, session):
        raise GameSession.DoesNotExist
    return session


def save(changes: Sequence[session_rows.Change], *, wait: bool) -> set[UUID]:
    """As session_rows.write(), and tells each game's occasion."""
    finishing = [session for session, _log in changes if session.finished]
    # What follows from a finish, such as a place on a board, commits with it or not at all.
    with transaction.atomic() if finishing else nullcontext():
        saved = session_rows.write(changes, wait=wait)
        for session in finishing:
            if session.id in saved:
                session.occasion.after_finish()
    for session, _log in changes:
        if session.id in saved:
            session.occasion.after_move()
    return saved


def game_over(session: GameSession) -> GameOver:
    is_late = session.timed_out or not session.finished
    return GameOver(session.occasion.time_is_up if is_late else _("This game is over."))


def _read(session_id: UUID) -> GameSession:
    for session in session_rows.read([session_id]).values():
        return session
    raise GameSession.DoesNotExist


def _try_to_end(session: GameSession, at: datetime) -> GameSession:
    """The game as it then stands, which is still open if a move came first."""
    _finish(session, Status.ENDED, at)
    return session if save([(session, [])], wait=True) else _read(session.id)


def _apply(session: GameSession, game: Game, move: Move, now: datetime) -> Game:
    if move == RESIGN:
        _finish(session, Status.ENDED, now)
    elif move == HINT:
        session.hints += 1
    else:
        game = game.undo(move.steps) if move.is_undo else game.play(move)
        session.undos += move.is_undo
        take_position(session, game, now)
    return session.game


def _hint(session: GameSession, game: Game) -> str:
    if session.finished and game.position.variant.face_up:
        # It would be no use now, and a finished game must not be refused for its search.
        return ""
    with search_limit(session):
        return str(game.hint())


def _refuse_unseen_cards(move: Move, seen: Position, position: Position) -> None:
    """A refused request costs nothing, so it must not be a way to test guesses about the talon."""
    for card in move.cards:
        if card not in seen.board and card not in seen.reserve:
            raise IllegalMove("not_on_the_board", card=card)
    if move == SWEEP and not set(position.showing) <= set(seen.showing):
        raise IllegalMove("unseen_sweep")


def _finish(session: GameSession, status: Status, at: datetime) -> None:
    session.status, session.finished_at = status, at
    session.score_ms = session.elapsed_ms(at)
    if session.occasion.has_penalties:
        session.score_ms = scoring.score_ms(session.score_ms, session.undos, session.hints)
