"""Closing a day for good."""

from datetime import datetime, timedelta

from django.db.models import F, Value
from django.db.models.functions import Greatest

from core import bulk_work
from core.expressions import Duration, Milliseconds
from games import days, scoring, signals
from games.models import Challenge, Status
from games.selectors.challenges import challenges_to_settle

GAMES_A_STEP = 200


def settle_due(now: datetime) -> list[Challenge]:
    return bulk_work.each_apart(challenges_to_settle(now), lambda due: _settle(due, now))


def _settle(challenge: Challenge, now: datetime) -> bool:
    if _is_still_played(challenge, now):
        return False
    with bulk_work.whole():
        # A second worker waits here, and then finds nothing to do.
        unsettled = Challenge.objects.filter(pk=challenge.pk, settled_at=None)
        if not unsettled.select_for_update(no_key=True):
            return False
        _end_open_games(challenge)
        challenge.settled_at = now
        signals.challenge_closed.send(Challenge, challenge=challenge, now=now)
        # Last, so that work which was cut short is taken up by the next run.
        return bool(unsettled.update(settled_at=now))


def _is_still_played(challenge: Challenge, now: datetime) -> bool:
    """By someone whose deadline has moved, or whose last move may be waiting its turn."""
    if now >= challenge.deadline + days.LONGEST_OVERRUN:
        return False
    overrun_ms = (now - challenge.deadline - days.LONGEST_QUEUE) // timedelta(milliseconds=1)
    open_games = challenge.sessions.filter(finished_at=None)
    return open_games.filter(given_back_ms__gt=F("clock_shift_ms") + overrun_ms).exists()


def _end_open_games(challenge: Challenge) -> None:
    """This waits for moves in flight, so a win on the stroke of the deadline is ranked."""
    # The time given back moves the end and comes off again, so the score is without it.
    elapsed_ms = Greatest(Milliseconds(Value(challenge.deadline) - F("started_at")), 0)
    for games in bulk_work.parts(challenge.sessions.filter(finished_at=None), GAMES_A_STEP):
        with bulk_work.step():
            games.filter(finished_at=None).update(
                status=Status.ENDED,
                finished_at=Value(challenge.deadline) + Duration("given_back_ms"),
                score_ms=scoring.score_ms(elapsed_ms, F("undos"), F("hints")),
            )
