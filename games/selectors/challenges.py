from collections import defaultdict
from datetime import date, datetime

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from games import days
from games.models import Challenge, DailySwitch, Exposure


def opened_challenges(now: datetime) -> QuerySet[Challenge]:
    return Challenge.objects.filter(date__lte=days.day_at(now), offered=True)


def challenges_to_settle(now: datetime) -> list[Challenge]:
    unsettled = opened_challenges(now).filter(settled_at=None).order_by("date", "pk")
    return [challenge for challenge in unsettled if challenge.deadline <= now]


def days_that_do_not_count() -> dict[str, set[date]]:
    """For each variant, the days that were void or had no daily."""
    found = defaultdict(set)
    skipped = Challenge.objects.exclude(offered=True, void_reason="")
    for variant_id, day in skipped.values_list("variant", "date"):
        found[variant_id].add(day)
    return found


def switched_off() -> set[str]:
    return set(DailySwitch.objects.filter(on=False).values_list("variant", flat=True))


def has_seen(player: Player | None, challenge: Challenge) -> bool:
    return player is not None and challenge.exposures.filter(player=player).exists()


def saw_deal_by(finish: str) -> Exists:
    """For a query of rows with a challenge and a player. `finish` is the path to the game's end."""
    seen = Exposure.objects.filter(challenge=OuterRef("challenge"), player=OuterRef("player"))
    return Exists(seen.filter(at__lte=OuterRef(finish)))
