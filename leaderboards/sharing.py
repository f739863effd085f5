"""A result in a few lines that spoil nothing."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext

from accounts.community.selectors import site
from core.formats import isolated
from games.clock_text import score_text
from games.engine.variants import VARIANTS
from games.models import GameSession, Status
from games.races.standings import Placing, Standings
from games.wording import on_day
from leaderboards.models import Entry
from leaderboards.selectors.results import Result

SQUARES = {"quick": "🟩", "even": "🟨", "slow": "🟧", "unreached": "⬛"}


def outcome(result: Result) -> str:
    return how_cleanly(result.entry.session) or entry_text(result.entry)


def how_cleanly(game: GameSession) -> str:
    """What a win with every card face up is told by, before its time. Empty for other games."""
    if game.status != Status.WON or not VARIANTS[game.variant].face_up:
        return ""
    # Translators: a "turn back" is an undo in Open Tens. This fills "Solved with %(turns)s".
    turns = npgettext("solved with", "%(count)d turn back", "%(count)d turns back", game.undos)
    # Translators: this fills "Solved with %(hints)s", so give it the case that that needs.
    hints = npgettext("solved with", "%(count)d hint", "%(count)d hints", game.hints)
    helps = {"turns": turns % {"count": game.undos}, "hints": hints % {"count": game.hints}}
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
    return _("Won in %(time)s") % {"time": score_text(score_ms)} if won else _cards_cleared(cleared)


def _cards_cleared(count: int) -> str:
    return ngettext("Cleared %(count)d card", "Cleared %(count)d cards", count) % {"count": count}


def heading(result: Result) -> str:
    challenge = result.entry.challenge
    day = on_day(challenge.rules.name, challenge.date)
    # Translators: a daily, as "Tens, 1 January 2027", whose results do not count.
    return _("%(daily)s (void)") % {"daily": day} if challenge.void_reason else day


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
    title = _("%(game)s race") % {"game": standings.race.rules.name}
    return _signed(title, *map(_place_text, ranked[:3]), url)


def _place_text(placing: Placing) -> str:
    seat = placing.seat
    name = isolated(seat.name)
    if seat.is_recording:
        name = _("Recording of %(name)s") % {"name": name}
    score = score_text(placing.score_ms or 0) if seat.won else _cards_cleared(placing.cleared)
    return f"{placing.rank}. {name}: {score}"


def day_text(day: date, finished: Sequence[GameSession], url: str) -> str:
    """All of a player's dailies of one day."""
    lines = [f"{VARIANTS[game.variant].name}: {_game_text(game)}" for game in finished]
    return "\n".join([on_day(isolated(site().name), day), *lines, url])


def nudge_text(entry: Entry, url: str) -> str:
    name = entry.challenge.rules.name
    if cleanly := how_cleanly(entry.session):
        words = {"game": name, "result": cleanly}
        return _signed(_("Today’s %(game)s: %(result)s. Your turn!") % words, url)
    if entry.won:
        words = {"game": name, "time": score_text(entry.score_ms)}
        return _signed(_("I won today’s %(game)s in %(time)s. Your turn!") % words, url)
    return _signed(_("Today’s %(game)s beat me. Can you win it?") % {"game": name}, url)
