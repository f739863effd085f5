from typing import Any

UNDO_PENALTY_MS = 5_000
HINT_PENALTY_MS = 15_000


def score_ms(elapsed_ms: Any, undos: Any, hints: Any) -> Any:
    """Takes numbers or database expressions, so that moves and settlement share one formula."""
    return elapsed_ms + undos * UNDO_PENALTY_MS + hints * HINT_PENALTY_MS


def rank_key(won: bool, cleared: int, score_ms: int) -> tuple[int, ...]:
    """Lower is better. leaderboards.ordering is the same order, for the database."""
    return not won, -cleared, score_ms
