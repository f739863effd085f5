"""Giving back the time for which the server kept a player waiting.

A dealt card is face down for one turn anyway, so only the wait beyond that is given back. Time in
which the player kept playing was no wait, and their next request shows whether they did.
"""

from datetime import datetime
from typing import NamedTuple

from games import days
from games.engine.moves import RESIGN, Move
from games.game_clock import SMALLEST_STEP_MS
from games.models import GameSession

# As in the browser's ServerGame.
TURN_MS = 250


class Reckoning(NamedTuple):
    # The moves were made before the last reply came, so when they were made is an estimate.
    made_in_wait: bool = False
    # What has now been given back for good.
    confirmed_ms: int = 0


def owed_ms(session: GameSession, waited_ms: int) -> int:
    """A finishing move is timed at its arrival, so its own wait was never on the clock."""
    if waited_ms <= TURN_MS or session.finished or not session.occasion.is_contest:
        return 0
    return waited_ms - TURN_MS


def give_back(session: GameSession, waited_ms: int) -> None:
    """For the latest request. Call it again if that has gone on waiting."""
    more_ms = owed_ms(session, waited_ms) - session.last_wait_ms
    session.last_wait_ms += more_ms
    session.revocable_ms += more_ms
    session.given_back_ms += more_ms


def reckon(session: GameSession, previous: datetime, at: datetime, moves: list[Move]) -> Reckoning:
    """Takes back the part of a wait that went into these moves, before they are applied."""
    if not session.revocable_ms:
        return Reckoning()
    wait_ms, gap_ms = session.last_wait_ms, days.milliseconds(previous, at)
    since_reply_ms = gap_ms - (wait_ms and wait_ms + TURN_MS)
    # Nobody can play before the opening cards have come.
    was_queued = session.version > 0 and (since_reply_ms < TURN_MS or len(moves) > 1)
    follows_queued = session.revocable_ms > wait_ms

    if since_reply_ms < -SMALLEST_STEP_MS:
        # It was sent without waiting for the reply, so it came when it would have come anyway.
        used_ms, made_in_wait, was_queued = wait_ms, False, False
    elif not was_queued and _never_had_to_wait(session):
        used_ms, made_in_wait = session.revocable_ms, False
    elif made_in_wait := was_queued or follows_queued:
        played_ms = days.milliseconds(session.started_at, previous) + wait_ms
        pace_ms = max(TURN_MS, (played_ms - session.given_back_ms) // session.version)
        used_ms = pace_ms * sum(move != RESIGN for move in moves) - (gap_ms - wait_ms)
    else:
        used_ms = 0

    used_ms = min(max(0, used_ms), session.revocable_ms)
    left_ms = session.revocable_ms - used_ms
    session.given_back_ms -= used_ms
    # A queue may come in several requests, so the rest stays open until the player has caught up.
    session.revocable_ms, session.last_wait_ms = left_ms if was_queued else 0, 0
    return Reckoning(made_in_wait, left_ms - session.revocable_ms)


def _never_had_to_wait(session: GameSession) -> bool:
    """With every card face up, play goes on without a reply. Only the deal and the finish wait."""
    position = session.game.position
    if not (position.variant.face_up and session.version):
        return False
    # From far away, a last move that was queued may not look it.
    return sum(map(len, position.piles)) > 2
