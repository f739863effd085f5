"""A result in a few lines that spoil nothing."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import ngettext

from accounts.community.selectors import site
from games.clock_text import score_text
from games.engine.variants import VARIANTS
from games.models import GameSession, Status
from games.races.standings import Placing, Standings
from leaderboards.models import Entry
from leaderboards.selectors.results import Result

SQUARES = {"quick": "🟩", "even": "🟨", "slow": "🟧", "unreached": "⬛"}


def outcome(result: Result) -> str:
    return entry_text(result.entry)


def entry_text(entry: Entry) -> str:
    return _outcome(entry.won, entry.cleared, entry.score_ms)


def _outcome(won: bool, cleared: int, score_ms: int) -> str:
    return f"Won in {score_text(score_ms)}" if won else _cards_cleared(cleared)


def _cards_cleared(count: int) -> str:
    return ngettext("Cleared %d card", "Cleared %d cards", count) % count


def heading(result: Result) -> str:
    challenge = result.entry.challenge
    day = f"{challenge.rules.name}, {challenge.date.day} {challenge.date:%B %Y}"
    return f"{day} (void)" if challenge.void_reason else day


def share_text(result: Result, url: str) -> str:
    strip = "".join(SQUARES[stretch] for stretch in result.strip)
    lines = [heading(result), result.entry.challenge.title, outcome(result), strip, url]
    return _signed(*lines)


def _signed(*lines: str) -> str:
    """Under the site's name, if it has one of its own."""
    return "\n".join(filter(None, [site().name if site().is_named else "", *lines]))


def race_text(standings: Standings, url: str) -> str:
    ranked = sorted(
        (placing for placing in standings.placings if placing.rank),
        key=lambda placing: placing.rank or 0,
    )
    return _signed(f"{standings.race.rules.name} race", *map(_place_text, ranked[:3]), url)


def _place_text(placing: Placing) -> str:
    seat = placing.seat
    name = f"Recording of {seat.name}" if seat.is_recording else seat.name
    score = score_text(placing.score_ms or 0) if seat.won else _cards_cleared(placing.cleared)
    return f"{placing.rank}. {name}: {score}"


def day_text(day: date, finished: Sequence[GameSession], url: str) -> str:
    """All of a player's dailies of one day."""
    lines = [
        f"{VARIANTS[game.variant].name}: "
        + _outcome(game.status == Status.WON, game.cleared, game.score_ms or 0)
        for game in finished
    ]
    return "\n".join([f"{site().name}, {day.day} {day:%B %Y}", *lines, url])


def nudge_text(entry: Entry, url: str) -> str:
    name = entry.challenge.rules.name
    if entry.won:
        return _signed(f"I won today’s {name} in {score_text(entry.score_ms)}. Your turn!", url)
    return _signed(f"Today’s {name} beat me. Can you win it?", url)
