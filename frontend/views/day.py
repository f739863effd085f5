"""The day's screen, and the games that lie a step further in."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from accounts.models import Player
from frontend.featured import FEATURED, FURTHER, in_sight, next_of
from frontend.guide import GUIDES
from frontend.live import render_live
from games import days
from games.engine.variants import HEADLINE
from games.models import Challenge
from games.sprints.models import Period
from games.sprints.selectors import best_of
from games.sprints.services import settling
from leaderboards.progress.selectors.afterwards import todays_dailies
from leaderboards.progress.selectors.friends import LeagueDay, league_days
from leaderboards.sharing import day_text

LEAGUES_SHOWN = 3


@require_safe
@cache_control(private=True, no_cache=True)
def day(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    dailies = {daily.variant: daily for daily in todays_dailies(player, now)}
    settling.catch_up(player, now)
    finished = [daily.attempt for daily in dailies.values() if daily.attempt and daily.is_finished]
    featured = in_sight(list(dailies.values()))
    # One with no daily today can still be practised.
    shown = dict.fromkeys(FEATURED + [daily.variant for daily in featured])
    link = request.build_absolute_uri(reverse("day"))
    context = _common(now) | {
        "today": days.day_at(now),
        "shelf": [(GUIDES[variant.id], dailies.get(variant)) for variant in shown],
        "next_daily": next_of(featured),
        "headline": HEADLINE,
        "sprint": best_of(player, HEADLINE, Period.DAY, days.day_at(now)),
        "leagues": _leagues(player, now),
        "share_text": finished and day_text(days.day_at(now), finished, link),
    }
    return render_live(request, "day/day.html", "day/live_day.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def games(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    dailies = {daily.variant: daily for daily in todays_dailies(player, now)}
    shelf = [(GUIDES[variant.id], dailies.get(variant)) for variant in FURTHER]
    context = _common(now) | {"shelf": shelf}
    return render_live(request, "day/games.html", "day/live_games.html", context)


def _common(now: datetime) -> dict[str, Any]:
    return {"midnight": days.opening(days.day_at(now) + days.ONE_DAY), "tells_news": True}


def _leagues(player: Player | None, now: datetime) -> list[LeagueDay]:
    if not player or player.is_guest:
        return []
    challenge = Challenge.objects.filter(date=days.day_at(now), variant=HEADLINE.id).first()
    return league_days(player, challenge)[:LEAGUES_SHOWN] if challenge else []
