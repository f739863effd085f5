from typing import Any

UNDO_PENALTY_MS = 5_000
HINT_PENALTY_MS = 15_000


def score_ms(elapsed_ms: Any, undos: Any, hints: Any) -> Any:
    """Takes numbers or database expressions, so that moves and settlement share one formula."""
    return elapsed_ms + undos * UNDO_PENALTY_MS + hints * HINT_PENALTY_MS
