"""The sprint's table, and its boards."""

from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player, ensure_cookies
from frontend.chosen_game import remembers_game
from frontend.guide import GUIDES
from frontend.live import render_live
from games import days
from games.engine.variants import HEADLINE, Variant
from games.sprints import selectors
from games.sprints.deals import SPRINT_VARIANTS
from games.sprints.models import DURATION, Period
from games.sprints.services import settling
from leaderboards.models import League
from leaderboards.selectors import leagues


class BoardQuery(forms.Form):
    period = forms.ChoiceField(choices=Period, required=False)
    league = forms.UUIDField(required=False)


@require_safe
@cache_control(private=True, no_cache=True)
def table(request: HttpRequest, variant: Variant = HEADLINE) -> HttpResponse:
    if variant.id not in SPRINT_VARIANTS:
        raise Http404
    ensure_cookies(request)
    context = {"guide": GUIDES[variant.id], "seconds": DURATION.seconds}
    return render(request, "sprints/sprint.html", context)


@require_safe
@never_cache
@remembers_game
def board(request: HttpRequest, variant: Variant) -> HttpResponse:
    query = BoardQuery(request.GET)
    if variant.id not in SPRINT_VARIANTS or not query.is_valid():
        raise Http404
    period, league_id = Period(query.cleaned_data["period"] or "day"), query.cleaned_data["league"]
    if league_id and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    player, now = current_player(request), timezone.now()
    league = leagues.league_of(player, league_id) if league_id else None
    settling.catch_up(player, now)
    today, among = days.day_at(now), leagues.members(league) if league else None
    context: dict[str, Any] = {
        "variant": variant,
        "period": period,
        "league": league,
        "board": selectors.board(variant, period, today, player, among),
        "midnight": days.closing(today),
        "url": _url(variant, period, league),
        "variants": [(each, _url(each, period, league)) for each in SPRINT_VARIANTS.values()],
        "periods": [(each, _url(variant, each, league)) for each in Period],
        "fields": [
            (each, _url(variant, period, each)) for each in [None, *leagues.leagues_of(player)]
        ],
    }
    return render_live(request, "sprints/board.html", "sprints/live.html", context)


def _url(variant: Variant, period: Period, league: League | None) -> str:
    query = {"period": period.value} | ({"league": str(league.id)} if league else {})
    return reverse("sprint-board", args=[variant], query=query)
