"""Closing a day for good."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest

from games import scoring, signals
from games.expressions import Milliseconds
from games.models import Challenge, Status
from games.selectors.challenges import challenges_to_settle


def settle_due(now: datetime) -> list[Challenge]:
    return [challenge for challenge in challenges_to_settle(now) if _settle(challenge, now)]


@transaction.atomic
def _settle(challenge: Challenge, now: datetime) -> bool:
    # Claiming the row first makes a second worker wait here, and then find nothing to do.
    if not Challenge.objects.filter(pk=challenge.pk, settled_at=None).update(settled_at=now):
        return False
    challenge.settled_at = now
    # This waits for moves in flight, so a win on the stroke of the deadline is ranked below.
    elapsed_ms = Greatest(Milliseconds(Value(challenge.deadline) - F("started_at")), 0)
    challenge.sessions.filter(finished_at=None).update(
        status=Status.ENDED,
        finished_at=challenge.deadline,
        score_ms=scoring.score_ms(elapsed_ms, F("undos"), F("hints")),
    )
    signals.challenge_closed.send(Challenge, challenge=challenge)
    return True
