"""What reviews, ghosts and share cards need from a finished game, worked out once.

This is the one selector that writes. Like a cache, what it stores changes no answer.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import DatabaseError, transaction

from games.engine.moves import Move, parse_move
from games.engine.position import Position
from games.engine.variants import VARIANTS
from games.models import GameSession, StoredSummary
from games.selectors.timelines import Moment, Pace, Timeline, timelines

# Only a game of very many undos has more.
MOST_PACE_POINTS = 100
MOST_EARLY_PARKS = 10
# Only a game of many deals has more, and coaching reads dozens of games at once.
MOST_LINE_TIMES = 200
# Logs are read this many games at a time, since any of them may be very long.
GAMES_AT_ONCE = 20


@dataclass(frozen=True)
class Summary:
    """Answers as a Timeline does, without its log."""

    session: GameSession
    facts: dict[str, Any]

    def pace(self) -> list[Pace]:
        return [Pace(*point) for point in self.facts["pace"]]

    def line_times(self) -> list[tuple[Move, int]]:
        return [(parse_move(move), took_ms) for move, took_ms in self.facts["line_times"]]

    def early_parks(self) -> list[Moment]:
        variant = VARIANTS[self.session.variant]
        return [
            Moment(
                at_ms, took_ms, Position(variant, tuple(board), (), (), cleared), parse_move(move)
            )
            for at_ms, took_ms, board, cleared, move in self.facts["early_parks"]
        ]


def summaries(sessions: Sequence[GameSession]) -> list[Summary]:
    known = dict(StoredSummary.objects.filter(session__in=sessions).values_list("session", "facts"))
    missing = list({session for session in sessions if session.id not in known})
    for start in range(0, len(missing), GAMES_AT_ONCE):
        lines = timelines(missing[start : start + GAMES_AT_ONCE])
        known |= {line.session.id: _facts(line) for line in lines}
    if finished := [session for session in missing if session.finished]:
        rows = [StoredSummary(session=session, facts=known[session.id]) for session in finished]
        # The page is still shown if the disk is full, or the game has just been erased.
        with suppress(DatabaseError), transaction.atomic():
            StoredSummary.objects.bulk_create(rows, ignore_conflicts=True)
    return [Summary(session, known[session.id]) for session in sessions]


def summary(session: GameSession) -> Summary:
    return summaries([session])[0]


def _facts(line: Timeline) -> dict[str, Any]:
    """No undealt card is among them."""
    return {
        "pace": _thinned(line.pace()),
        "line_times": [(str(move), ms) for move, ms in line.line_times()[:MOST_LINE_TIMES]],
        "early_parks": [
            (park.at_ms, park.took_ms, park.position.board, park.position.cleared, str(park.move))
            for park in line.early_parks()[:MOST_EARLY_PARKS]
        ],
    }


def _thinned(pace: list[Pace]) -> list[Pace]:
    """If it is too long: when each count was first reached, and how the game ended."""
    if len(pace) <= MOST_PACE_POINTS:
        return pace
    kept = pace[:1]
    for point in pace[:-1]:
        if point.cleared > kept[-1].cleared:
            kept.append(point)
    return [*kept, pace[-1]]
