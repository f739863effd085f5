"""Holding a result, or marking it for review, by the signs in its log."""

from django.db.models import Exists, F, OuterRef

from core import bulk_work
from core.expressions import Milliseconds
from games.fair_play import signs as fair_play
from games.models import Action, Challenge, GameSession
from games.screening import log_to_screen
from games.selectors.sessions import browser_played_before
from leaderboards.models import Entry, Verdict


def screen(entry: Entry, session: GameSession) -> None:
    """Runs in the finishing move, so it leaves the costly sign of a timer to pace_checks.py."""
    log = log_to_screen(session)
    signs = fair_play.soft_signs(log) + [fair_play.SAME_BROWSER] * browser_played_before(session)
    if fair_play.is_too_fast(log):
        entry.verdict, entry.listed, signs = Verdict.HELD, False, [fair_play.TOO_FAST, *signs]
    if signs:
        entry.signs, entry.needs_review = " ".join(signs), True
        entry.save(update_fields=["verdict", "listed", "signs", "needs_review"])


def screen_timed_out(challenge: Challenge) -> bool:
    """For the games that settling has ended. True if it may have held any."""
    # Only a game whose last action came early can be too fast, so few logs are read.
    early = Action.objects.alias(ms=Milliseconds(F("at") - OuterRef("started_at"))).filter(
        session=OuterRef("pk"),
        number=OuterRef("version"),
        ms__lt=OuterRef("version") * fair_play.FASTEST_AVERAGE_MS,
    )
    suspects = challenge.sessions.select_related("entry").filter(
        Exists(early),
        finished_at=challenge.deadline,
        version__gte=fair_play.FEWEST_MOVES,
        entry__verdict=Verdict.NONE,
    )
    for session in suspects:
        with bulk_work.step():
            screen(session.entry, session)
    return bool(suspects)
