"""Screening a finished game of a race or a round for the signs of unfair play."""

from typing import NamedTuple

from django.db import models

from games import pacing
from games.fair_play import signs as fair_play
from games.models import GameSession, Verdict
from games.selectors.sessions import browser_played_before
from games.selectors.timelines import Timeline, timeline


class Sign(models.TextChoices):
    TOO_FAST = "too_fast", fair_play.TOO_FAST
    EVEN_RHYTHM = "even_rhythm", fair_play.EVEN_RHYTHM
    EARLY_MOVES = "early_moves", fair_play.EARLY_MOVES
    TIMER_PACED = "timer_paced", pacing.TIMER_PACED
    SAME_BROWSER = "same_browser", "This browser had already begun this deal as someone else."


class Findings(NamedTuple):
    # Codes of Sign.
    signs: list[str]
    log: Timeline

    @property
    def verdict(self) -> Verdict:
        return Verdict.HELD if Sign.TOO_FAST in self.signs else Verdict.NONE


def log_to_screen(session: GameSession) -> Timeline:
    return timeline(session, first=fair_play.ACTIONS_SCREENED)


def screen(session: GameSession) -> Findings:
    """It replays several games, so call it with no lock held."""
    log = log_to_screen(session)
    soft = fair_play.soft_signs(log)
    shown = {
        Sign.TOO_FAST: fair_play.is_too_fast(log),
        Sign.EVEN_RHYTHM: fair_play.EVEN_RHYTHM in soft,
        Sign.EARLY_MOVES: fair_play.EARLY_MOVES in soft,
        Sign.TIMER_PACED: pacing.is_timer_paced(session),
        Sign.SAME_BROWSER: browser_played_before(session),
    }
    return Findings([sign.value for sign, shows in shown.items() if shows], log)
