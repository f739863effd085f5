"""The one definition of rank order: wins first, then most cards cleared, then lowest score."""

from django.db.models import BigIntegerField, Case, Expression, F, When
from django.db.models.functions import Cast

# Above any score: a day of 25 hours and 10,000 hints come to a quarter of it.
SCORE_SPAN = 10**9
LOSS = 100
FIRST_LOSING_KEY = LOSS * SCORE_SPAN
NOTHING_CLEARED_KEY = (LOSS + 52) * SCORE_SPAN


def sort_key() -> Expression:
    """The order as one integer, lower first. Results with equal keys share a rank."""
    tier = Case(When(won=True, then=0), default=LOSS) + 52 - F("cleared")
    return Cast(tier, BigIntegerField()) * SCORE_SPAN + F("score_ms")


def score_in(key: int) -> int:
    return key % SCORE_SPAN
