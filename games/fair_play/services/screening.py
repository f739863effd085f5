"""Looking at a finished game for signs of unfair play, and noting what is found."""

from collections.abc import Sequence

from django.db import transaction

from games.fair_play import pacing, signs
from games.fair_play.models import Review, Sign
from games.models import GameSession, Verdict
from games.selectors.sessions import browser_played_before
from games.selectors.timelines import Timeline, timeline


def log_to_screen(game: GameSession) -> Timeline:
    return timeline(game, first=signs.ACTIONS_SCREENED)


def quick_signs(log: Timeline) -> list[Sign]:
    """Cheap enough for a finishing move."""
    shown = {
        Sign.TOO_FAST: signs.is_too_fast(log),
        Sign.EVEN_RHYTHM: signs.is_machine_even(log),
        Sign.EARLY_MOVES: signs.has_early_moves(log),
        Sign.SAME_BROWSER: browser_played_before(log.session),
    }
    return [sign for sign, shows in shown.items() if shows]


def slow_signs(game: GameSession) -> list[Sign]:
    """It replays several games, so call it with no lock held."""
    return [Sign.TIMER_PACED] if pacing.is_timer_paced(game) else []


def all_signs(log: Timeline) -> list[Sign]:
    return quick_signs(log) + slow_signs(log.session)


def note(game: GameSession, found: Sequence[Sign]) -> None:
    """Queues the game, and holds it if it was too fast. A judge's verdict stands."""
    if not found:
        return
    with transaction.atomic(savepoint=False):
        row = GameSession.objects.filter(pk=game.pk)
        if Sign.TOO_FAST in found:
            row.filter(verdict=Verdict.NONE).update(verdict=Verdict.HELD)
        review = open_file(game)
        review.signs = list(dict.fromkeys([*review.signs, *map(str, found)]))
        review.is_waiting |= game.verdict in (Verdict.NONE, Verdict.HELD)
        review.save()


def open_file(game: GameSession) -> Review:
    """Whatever changes a review takes its game's lock here, which also reads the verdict afresh."""
    locked = GameSession.objects.select_for_update(no_key=True)
    game.refresh_from_db(fields=["verdict"], from_queryset=locked)
    return Review.objects.get_or_create(session_id=game.pk)[0]
