"""The fair-play signs of a finished game that is not a daily, as codes."""

from django.db import models

from games import fair_play, pacing
from games.selectors.timelines import Timeline


class Sign(models.TextChoices):
    TOO_FAST = "too_fast", fair_play.TOO_FAST
    EVEN_RHYTHM = "even_rhythm", fair_play.EVEN_RHYTHM
    EARLY_MOVES = "early_moves", fair_play.EARLY_MOVES
    TIMER_PACED = "timer_paced", pacing.TIMER_PACED
    SAME_BROWSER = "same_browser", "This browser had already begun this deal as someone else."


def signs_in(line: Timeline, *, is_browser_reused: bool) -> list[str]:
    soft = fair_play.soft_signs(line)
    shown = {
        Sign.TOO_FAST: fair_play.is_too_fast(line),
        Sign.EVEN_RHYTHM: fair_play.EVEN_RHYTHM in soft,
        Sign.EARLY_MOVES: fair_play.EARLY_MOVES in soft,
        Sign.TIMER_PACED: pacing.is_timer_paced(line.session),
        Sign.SAME_BROWSER: is_browser_reused,
    }
    return [sign.value for sign, shows in shown.items() if shows]
