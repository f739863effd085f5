from datetime import datetime

from django.db.models import QuerySet

from games import days
from games.models import Challenge


def opened_challenges(now: datetime) -> QuerySet[Challenge]:
    return Challenge.objects.filter(date__lte=days.day_at(now))


def challenges_to_settle(now: datetime) -> list[Challenge]:
    unsettled = opened_challenges(now).filter(settled_at=None).order_by("date", "pk")
    return [challenge for challenge in unsettled if challenge.deadline <= now]
