from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.identity import current_player, ensure_cookies
from frontend.chosen_game import remembers_game
from frontend.guide import GUIDES
from games.engine.variants import HEADLINE, Variant
from games.errors import NotOnOffer
from games.grades import CHOICES, scale, trap_scale
from games.selectors.sessions import attempt_to_show
from games.services.publishing import challenge_to_show


@require_safe
@cache_control(private=True, no_cache=True)
def daily(request: HttpRequest, variant: Variant = HEADLINE) -> HttpResponse:
    now = timezone.now()
    ensure_cookies(request)
    player = current_player(request)
    attempt = attempt_to_show(player, variant.id, now)
    try:
        challenge = challenge_to_show(variant, attempt, now)
    except NotOnOffer:
        return render(request, "play/resting.html", {"guide": GUIDES[variant.id]})
    context = {
        "guide": GUIDES[variant.id],
        "challenge": challenge,
        "has_attempt": attempt is not None,
        "is_headline": variant == HEADLINE,
        "has_league": bool(player and not player.is_guest and player.memberships.exists()),
        "tells_news": not attempt or attempt.finished,
    }
    return render(request, "play/daily.html", context)


@require_safe
def practice(request: HttpRequest, variant: Variant) -> HttpResponse:
    ensure_cookies(request)
    context = {
        "guide": GUIDES[variant.id],
        "grades": CHOICES,
        "scale": scale(variant),
        "trap_scale": trap_scale(variant),
    }
    return render(request, "play/practice.html", context)


@require_safe
def lesson(request: HttpRequest) -> HttpResponse:
    return render(request, "play/lesson.html", {"guide": GUIDES[HEADLINE.id]})


@require_safe
@remembers_game
def rules(request: HttpRequest, variant: Variant = HEADLINE) -> HttpResponse:
    return render(request, "rules.html", {"guide": GUIDES[variant.id], "variant": variant})
