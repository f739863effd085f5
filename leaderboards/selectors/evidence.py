"""A marked game beside the field's games and its player's earlier ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from django.db.models import QuerySet

from games.engine.moves import Move
from games.models import GameSession
from games.selectors.sessions import ranked_wins_like
from games.selectors.summaries import summaries, summary
from leaderboards.selectors.reviews import TimedMove

FIELD_SAMPLE = 100
EARLIER_WINS = 20


@dataclass(frozen=True)
class Evidence:
    # The same moves twice, with the median time of each side at that point of a game.
    against_field: list[TimedMove]
    against_own: list[TimedMove]
    field_size: int
    # Oldest first.
    earlier_wins: list[GameSession]


def evidence(session: GameSession, field: QuerySet[GameSession]) -> Evidence:
    """`field` is the games on the same deal."""
    # Ids are random, so the lowest are a fair sample.
    others = field.exclude(pk=session.pk).exclude(finished_at=None).order_by("pk")
    sample = list(others.select_related("challenge")[:FIELD_SAMPLE])
    wins = ranked_wins_like(session).filter(started_at__lt=session.started_at)
    earlier = list(wins[:EARLIER_WINS])[::-1]
    line = summary(session).line_times()
    return Evidence(_beside(line, sample), _beside(line, earlier), len(sample), earlier)


def _beside(line: list[tuple[Move, int]], games: Sequence[GameSession]) -> list[TimedMove]:
    lines = [game.line_times() for game in summaries(games)]
    timed = []
    for place, (move, took_ms) in enumerate(line):
        theirs = [other[place][1] for other in lines if place < len(other)]
        timed.append(TimedMove(move, took_ms, round(median(theirs)) if theirs else None))
    return timed
