import random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player, ensure_cookies
from frontend.charts import Datum, bar_chart, on_day
from frontend.chosen_game import remembers_game
from frontend.guide import GUIDES
from games import days
from games.clock_text import score_text
from games.engine.patterns import deck_with_only, patterns
from games.engine.variants import HEADLINE, Variant
from leaderboards.progress.selectors.coaching import coaching

# The others are there so that the player has to look, rather than expect.
BOARDS_OF_THE_PATTERN, OTHER_BOARDS = 6, 4


@require_safe
@never_cache
@remembers_game
def lessons(request: HttpRequest, variant: Variant = HEADLINE) -> HttpResponse:
    found = coaching(current_player(request), variant, timezone.now())
    times = [
        Datum(on_day(days.day_at(win.started_at), score_text(win.score_ms)), win.score_ms)
        for win in found.wins
        if win.score_ms
    ]
    context = {"variant": variant, "coaching": found, "chart": bar_chart(times)}
    return render(request, "coaching.html", context)


@require_safe
@never_cache
def drill(request: HttpRequest, variant: Variant, pattern: str) -> HttpResponse:
    pattern = pattern.upper()
    if variant.face_up or pattern not in patterns(variant):
        raise Http404
    ensure_cookies(request)
    others = [other for other in patterns(variant) if other != pattern]
    wanted = [pattern] * BOARDS_OF_THE_PATTERN + random.choices(others, k=OTHER_BOARDS)
    boards = [
        {"pattern": each, "deck": deck_with_only(variant, each, lambda c: random.sample(c, len(c)))}
        for each in random.sample(wanted, len(wanted))
    ]
    found = coaching(current_player(request), variant, timezone.now())
    earlier_ms = next((e.latest_ms for e in found.effects if e.pattern == pattern), None)
    context = {
        "guide": GUIDES[variant.id],
        "drill": {"pattern": pattern, "boards": boards, "earlier_ms": earlier_ms},
    }
    return render(request, "play/drill.html", context)
