"""A result in a few lines that spoil nothing."""

from django.utils.translation import ngettext

from games.clock_text import score_text
from leaderboards.selectors.results import Result

SQUARES = {"quick": "🟩", "even": "🟨", "slow": "🟧", "unreached": "⬛"}


def outcome(result: Result) -> str:
    entry = result.entry
    if entry.won:
        return f"Won in {score_text(entry.score_ms)}"
    return ngettext("Cleared %d card", "Cleared %d cards", entry.cleared) % entry.cleared


def heading(result: Result) -> str:
    challenge = result.entry.challenge
    day = f"{challenge.rules.name}, {challenge.date.day} {challenge.date:%B %Y}"
    return f"{day} (void)" if challenge.void_reason else day


def share_text(result: Result, url: str) -> str:
    strip = "".join(SQUARES[stretch] for stretch in result.strip)
    lines = [heading(result), result.entry.challenge.title, outcome(result), strip, url]
    return "\n".join(filter(None, lines))
