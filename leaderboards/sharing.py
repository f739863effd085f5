"""A result in a few lines that spoil nothing."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _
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
    return how_cleanly(result.entry.session) or entry_text(result.entry)


def how_cleanly(game: GameSession) -> str:
    """What a win with every card face up is told by, before its time. Empty for other games."""
    if game.status != Status.WON or not VARIANTS[game.variant].face_up:
        return ""
    helps = {
        "turns": ngettext("%d turn back", "%d turns back", game.undos) % game.undos,
        "hints": ngettext("%d hint", "%d hints", game.hints) % game.hints,
    }
    if game.undos and game.hints:
        return _("Solved with %(turns)s and %(hints)s") % helps
    if game.undos:
        return _("Solved with %(turns)s") % helps
    return _("Solved with %(hints)s") % helps if game.hints else _("Solved first try")


def _game_text(game: GameSession) -> str:
    score_ms = game.score_ms or 0
    if cleanly := how_cleanly(game):
        return f"{cleanly} ({score_text(score_ms)})"
    return _outcome(game.status == Status.WON, game.cleared, score_ms)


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
    entry = result.entry
    told = _game_text(entry.session) if how_cleanly(entry.session) else entry_text(entry)
    lines = [heading(result), entry.challenge.title, told, strip, url]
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
    lines = [f"{VARIANTS[game.variant].name}: {_game_text(game)}" for game in finished]
    return "\n".join([f"{site().name}, {day.day} {day:%B %Y}", *lines, url])


def nudge_text(entry: Entry, url: str) -> str:
    name = entry.challenge.rules.name
    if cleanly := how_cleanly(entry.session):
        words = {"game": name, "result": cleanly}
        return _signed(_("Today’s %(game)s: %(result)s. Your turn!") % words, url)
    if entry.won:
        return _signed(f"I won today’s {name} in {score_text(entry.score_ms)}. Your turn!", url)
    return _signed(f"Today’s {name} beat me. Can you win it?", url)
