"""A marked game beside the field's games and its player's earlier ones."""

from dataclasses import dataclass

from games.models import GameSession
from games.selectors.sessions import ranked_wins_like
from games.selectors.summaries import summary
from leaderboards.selectors.reviews import TimedMove, sample_of_field, with_medians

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


def evidence(session: GameSession) -> Evidence:
    sample = sample_of_field(session, FIELD_SAMPLE)
    wins = ranked_wins_like(session).filter(started_at__lt=session.started_at)
    earlier = list(wins[:EARLIER_WINS])[::-1]
    line = summary(session).line_times()
    return Evidence(with_medians(line, sample), with_medians(line, earlier), len(sample), earlier)
