"""How the site is doing, for the admin's front page and for monitoring."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q

from games import days
from games.engine.variants import VARIANTS
from games.models import Challenge, GameSession, Status


class Play(NamedTuple):
    players: int
    attempts: int
    finished: int
    won: int


def todays_play(now: datetime) -> Play:
    attempts = GameSession.objects.filter(challenge__date=days.day_at(now), superseded=False)
    counts = attempts.aggregate(
        players=Count("player", distinct=True),
        attempts=Count("*"),
        finished=Count("finished_at"),
        won=Count("status", filter=Q(status=Status.WON)),
    )
    return Play(**counts)


def days_prepared(now: datetime) -> int:
    """For the variant with the fewest, counting today."""
    coming = Challenge.objects.filter(date__gte=days.day_at(now))
    counts: dict[str, int] = dict(coming.values_list("variant").annotate(Count("date")))
    return min(counts.get(variant, 0) for variant in VARIANTS)
