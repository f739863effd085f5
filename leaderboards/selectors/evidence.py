"""A marked game beside the field's games and its player's earlier ones."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import GameSession
from games.selectors.sessions import ranked_wins_like
from games.selectors.summaries import summary
from leaderboards.selectors.reviews import TimedMove, with_medians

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
    return Evidence(with_medians(line, sample), with_medians(line, earlier), len(sample), earlier)
