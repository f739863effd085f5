from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from frontend.deal_links import practice_link
from games import days
from games.engine.variants import HEADLINE, Variant
from games.selectors.challenges import opened_challenges
from games.services.publishing import opened_challenge
from leaderboards import selectors


@require_safe
@cache_control(private=True, no_cache=True)
def leaderboard(
    request: HttpRequest, day: date | None = None, variant: Variant = HEADLINE
) -> HttpResponse:
    now = timezone.now()
    challenge = opened_challenge(day or days.day_at(now), variant, now)
    if challenge is None:
        raise Http404
    try:
        after = selectors.Cursor.parse(request.GET["after"]) if "after" in request.GET else None
    except ValueError:
        raise Http404 from None
    dates = opened_challenges(now).filter(variant=variant.id).values_list("date", flat=True)
    context = {
        "challenge": challenge,
        "variant": variant,
        "board": selectors.board(challenge, current_player(request), after),
        "is_today": challenge.date == days.day_at(now),
        "earlier": dates.filter(date__lt=challenge.date).order_by("date").last(),
        "later": dates.filter(date__gt=challenge.date).order_by("date").first(),
        "practice_link": practice_link(challenge),
    }
    return render(request, "leaderboard.html", context)
