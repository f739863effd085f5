"""A result in a few lines that spoil nothing."""

from games.clock_text import score_text
from leaderboards.selectors.results import Result

SQUARES = {"quick": "🟩", "even": "🟨", "slow": "🟧", "unreached": "⬛"}


def outcome(result: Result) -> str:
    entry = result.entry
    return f"Won in {score_text(entry.score_ms)}" if entry.won else f"Cleared {entry.cleared} cards"


def heading(result: Result) -> str:
    challenge = result.entry.challenge
    return f"{challenge.rules.name}, {challenge.date.day} {challenge.date:%B %Y}"


def share_text(result: Result, url: str) -> str:
    strip = "".join(SQUARES[stretch] for stretch in result.strip)
    return "\n".join([heading(result), outcome(result), strip, url])
