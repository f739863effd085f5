"""Making moves: read the games, decide each in turn, and write those that have not changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import game_clock, signals, waits
from games.engine.moves import HINT, Move
from games.engine.variants import VARIANTS
from games.errors import NeedsASearch, StaleVersion
from games.game_clock import Arrival
from games.models import Action, GameSession
from games.selectors.sessions import was_last_request
from games.services import playing, session_rows, waiting


@dataclass(eq=False)
class Turn:
    """One request's moves, and what became of them."""

    player: Player | None
    session_id: UUID
    version: int
    moves: list[Move]
    arrival: Arrival
    # False where other players' moves would wait for it.
    may_search: bool = True
    # To answer with, once make_moves() has yielded it. A stale version has both.
    session: GameSession = field(init=False)
    error: Exception | None = None
    # Set by deciding.
    log: list[Action] = field(default_factory=list)
    waiting_since: Arrival = field(init=False)
    confirmed_ms: int = 0


def make_moves(turns: Sequence[Turn]) -> Iterator[list[Turn]]:
    """Applies all of a turn's moves or none. A repeat of the last is answered and not applied.

    It yields turns as soon as they may be answered: first all that shared one commit, and then
    each that needs more, such as a finish, a repeat, or a game whose row is locked.
    """
    try:
        done = _make_together(turns)
    except (OperationalError, InterfaceError) as outage:
        done = list(turns)
        for turn in turns:
            turn.error = outage
    except Exception:
        # Whichever turn caused it fails again below, alone.
        done = []
    yield done
    for turn in [turn for turn in turns if turn not in done]:
        try:
            _make_alone(turn)
        except Exception as error:
            turn.error = error
        yield [turn]


def _make_together(turns: Sequence[Turn]) -> list[Turn]:
    sessions = session_rows.read({turn.session_id for turn in turns}) if turns else {}
    for turn in turns:
        # A second turn in one game has to see what became of the first.
        session = sessions.pop(turn.session_id, None)
        if session and playing.owns(turn.player, session) and session.occasion.is_ready():
            try:
                _decide(turn, session)
            except Exception as error:
                turn.error = error
    ordinary = [turn for turn in turns if turn.log and not turn.session.finished]
    return _write(ordinary, wait=False) + [turn for turn in turns if turn.error]


def _make_alone(turn: Turn) -> None:
    turn.error = None
    while not (turn.log and _write([turn], wait=True)):
        _decide(turn, playing.read_own(turn.player, turn.session_id))
        if not turn.log:
            return _answer_as_it_stands(turn)
    return None


def _decide(turn: Turn, session: GameSession) -> None:
    """Leaves the turn with no log if another request, or the deadline, came first."""
    turn.session, turn.log = session, []
    previous = session.moved_at or session.started_at
    at = game_clock.advance(session, *turn.arrival)
    if session.version != turn.version or session.finished or session.is_past_deadline(at):
        return
    if not turn.may_search and HINT in turn.moves and VARIANTS[session.variant].face_up:
        raise NeedsASearch
    began = timezone.now()
    made_in_wait, confirmed_ms = waits.reckon(session, previous, at, turn.moves)
    turn.log = playing.apply_moves(session, [(move, at) for move in turn.moves], made_in_wait)
    turn.confirmed_ms = confirmed_ms + (session.revocable_ms if session.finished else 0)
    # The work that the request itself asked for is no wait, so a big batch earns nothing.
    turn.waiting_since = Arrival(
        turn.arrival.at + (timezone.now() - began), turn.arrival.clock_mark
    )


def _write(turns: list[Turn], *, wait: bool) -> list[Turn]:
    """Returns those that were written."""
    if not turns:
        return []
    waiting.count_until_now([(turn.session, turn.waiting_since) for turn in turns])
    saved = playing.save([(turn.session, turn.log) for turn in turns], wait=wait)
    written = [turn for turn in turns if turn.session_id in saved]
    waiting.store_the_rest([(turn.session, turn.waiting_since) for turn in written])
    if confirmed_ms := sum(turn.confirmed_ms for turn in written):
        signals.time_given_back.send(GameSession, ms=confirmed_ms)
    return written


def _answer_as_it_stands(turn: Turn) -> None:
    session = turn.session = playing.ended_if_late(turn.session, turn.arrival.at)
    if session.version == turn.version:
        raise playing.game_over(session)
    is_repeat = session.version == turn.version + len(turn.moves)
    if not (is_repeat and was_last_request(session.id, turn.version, turn.moves)):
        raise StaleVersion(
            _("The game is at version %(current)d, not %(sent)d."),
            current=session.version,
            sent=turn.version,
        )
