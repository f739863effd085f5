"""Storing a wait that went on through a write, and so is known only after its commit."""

import logging
from collections.abc import Sequence

from django.db import Error

from core.commits import without_flush
from games import game_clock, waits
from games.game_clock import Arrival
from games.models import GameSession
from games.services import session_rows

logger = logging.getLogger(__name__)
# Less is not worth a second write.
SMALLEST_MS = 5

# A game, and when its latest request began to wait.
Waiting = tuple[GameSession, Arrival]


def count_until_now(games: Sequence[Waiting]) -> None:
    """In memory only."""
    now = game_clock.stamp()
    for session, since in games:
        waits.give_back(session, game_clock.ms_between(since, now))


def store_the_rest(games: Sequence[Waiting]) -> None:
    """Call it before replying, so that the next request finds it in any process."""
    now = game_clock.stamp()
    held_up = [
        (session, since)
        for session, since in games
        if waits.owed_ms(session, game_clock.ms_between(since, now))
        >= session.last_wait_ms + SMALLEST_MS
    ]
    if not held_up:
        return
    try:
        # This write cannot measure itself. So it reads the clock once it has SQLite's lock, and
        # waits neither for a row nor for the disk.
        with without_flush():
            count_until_now(held_up)
            session_rows.write([(session, []) for session, _ in held_up], wait=False)
    except Error as error:
        # The moves are committed, so they are answered all the same.
        logger.error("A wait could not be given back: %s", error)
