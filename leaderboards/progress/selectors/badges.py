"""Badges are never stored: each follows from results that stand, so it goes when they do."""

from datetime import date, datetime, timedelta

from django.db.models import Min

from accounts.models import Player
from games import days
from games.models import VERDICTS_THAT_COUNT, Status
from games.races.models import Kind
from games.races.selectors.history import placed_games
from leaderboards.progress.career import Badge
from leaderboards.progress.selectors.careers import career

# A race is won from behind by someone who had trailed by this many cards.
COMEBACK_CARDS = 8


def badges(player: Player, now: datetime) -> dict[str, date]:
    """Each with the day on which it was earned."""
    earned = dict(career(player, now).badges)
    weeks = player.championships.order_by("season__start").values_list("season__start", flat=True)
    if monday := weeks.first():
        earned[Badge.CHAMPION] = monday + timedelta(days=6)
    won = placed_games(player).filter(
        place=1, session__status=Status.WON, session__verdict__in=VERDICTS_THAT_COUNT
    )
    won = won.exclude(race__kind=Kind.RECORDING).order_by("id")
    from_behind = won.filter(trailed_by__gte=COMEBACK_CARDS)
    for badge, games in ((Badge.RACE_WON, won), (Badge.COMEBACK, from_behind)):
        if at := games.values_list("session__finished_at", flat=True).first():
            earned[badge] = days.day_at(at)
    podiums = player.tournament_entries.filter(is_on_podium=True)
    if at := podiums.aggregate(first=Min("tournament__confirmed_at"))["first"]:
        earned[Badge.PODIUM] = days.day_at(at)
    return earned
