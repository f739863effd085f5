"""Rolling up each day once it is over, so that no page has to read the games."""

from datetime import date, datetime, timedelta

from django.db.models import Exists, Max, Min, OuterRef, QuerySet

from accounts.models import Player
from core import bulk_work
from games import days
from games.models import Challenge, GameSession
from leaderboards.figures.models import RETENTION_DAYS, DayFigures

DAYS_A_RUN = 30


def roll_up(now: datetime) -> None:
    """In order, from the site's first day. An old site catches up over several runs."""
    last = DayFigures.objects.aggregate(last=Max("date"))["last"]
    first = last + days.ONE_DAY if last else Challenge.objects.aggregate(day=Min("date"))["day"]
    waiting = (days.day_at(now) - first).days if first else 0
    for offset in range(min(waiting, DAYS_A_RUN)):
        _roll_up_day(first + timedelta(days=offset))


def _roll_up_day(day: date) -> None:
    figures = DayFigures(
        date=day,
        players=_count_players(_attempts_on(day)),
        new=_count_players(_first_attempts_on(day)),
        guests_signed_up=_guests_who_signed_up(day).count(),
    )
    came_back = Exists(_attempts_on(day).filter(player=OuterRef("player")))
    back = {
        ago: _count_players(_first_attempts_on(day - timedelta(days=ago)).filter(came_back))
        for ago in RETENTION_DAYS
    }
    with bulk_work.step():
        DayFigures.objects.bulk_create([figures], ignore_conflicts=True)
        for ago, count in back.items():
            cohort = DayFigures.objects.filter(date=day - timedelta(days=ago))
            cohort.update(**{f"back_after_{ago}": count})


def _attempts_on(day: date) -> QuerySet[GameSession]:
    dailies = list(Challenge.objects.filter(date=day).values_list("pk", flat=True))
    return GameSession.objects.filter(challenge__in=dailies, superseded=False)


def _first_attempts_on(day: date) -> QuerySet[GameSession]:
    earlier = GameSession.objects.filter(
        player=OuterRef("player"), challenge__isnull=False, started_at__lt=days.opening(day)
    )
    return _attempts_on(day).filter(~Exists(earlier))


def _count_players(attempts: QuerySet[GameSession]) -> int:
    return attempts.values("player").distinct().count()


def _guests_who_signed_up(day: date) -> QuerySet[Player]:
    """A game that is older than its account was played as a guest."""
    as_guest = GameSession.objects.filter(
        player=OuterRef("pk"), started_at__lt=OuterRef("date_joined")
    )
    return Player.objects.filter(
        Exists(as_guest),
        username__isnull=False,
        date_joined__gte=days.opening(day),
        date_joined__lt=days.closing(day),
    )
