"""The tables: a day's or a season's, the site's or a league's."""

from contextlib import suppress
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from accounts.identity import current_player
from accounts.selectors import account_named
from frontend.charts import Chart, Datum, bar_chart
from frontend.deal_links import practice_link
from frontend.span import Span, UrlFor
from games import days
from games.clock_text import clock_text
from games.engine.variants import HEADLINE, Variant
from games.errors import NotOnOffer
from games.models import Challenge
from games.services.publishing import opened_challenge
from leaderboards.periods import Period
from leaderboards.selectors.boards import Board, board
from leaderboards.selectors.paging import Cursor
from leaderboards.selectors.profiles import profile
from leaderboards.selectors.seasons import season_table


def site_url(period: Period, day: date, variant: Variant) -> str:
    if period is Period.DAY:
        return reverse("leaderboard", args=[day, variant])
    return reverse("season", args=[period, day, variant])


def day_span(day: date | None, variant: Variant, url_for: UrlFor) -> Span:
    now = timezone.now()
    return Span(Period.DAY, day or days.day_at(now), variant, url_for, now)


def challenge_of(span: Span) -> Challenge | None:
    """None on a day without a daily, whose page still leads to the other days and variants."""
    if span.day > days.day_at(span.now):
        raise Http404
    with suppress(NotOnOffer):
        return opened_challenge(span.day, span.variant, span.now)
    return None


@require_safe
@conditional_page
@cache_control(private=True, no_cache=True)
def leaderboard(
    request: HttpRequest, day: date | None = None, variant: Variant = HEADLINE
) -> HttpResponse:
    span = day_span(day, variant, site_url)
    if not (challenge := challenge_of(span)):
        return render(request, "boards/resting.html", {"span": span, "title": "Leaderboard"})
    found = board(challenge, current_player(request), _cursor(request))
    context = {
        "span": span,
        "challenge": challenge,
        "board": found,
        "chart": _histogram(found),
        "practice_link": practice_link(challenge),
    }
    # The page asks for its live part alone when it refreshes itself.
    page = "boards/live.html" if "live" in request.GET else "boards/day.html"
    return render(request, page, context)


@require_safe
@cache_control(private=True, no_cache=True)
def season(request: HttpRequest, period: Period, day: date, variant: Variant) -> HttpResponse:
    table = season_table(variant, period, day, current_player(request), _cursor(request))
    span = Span(period, day, variant, site_url, timezone.now())
    return render(request, "boards/season.html", {"span": span, "table": table})


@require_safe
def player(request: HttpRequest, name: str, variant: Variant = HEADLINE) -> HttpResponse:
    account = account_named(name)
    if account is None:
        raise Http404
    context: dict[str, Any] = {"profile": profile(account, variant, timezone.now())}
    return render(request, "boards/player.html", context | {"variant": variant})


def _cursor(request: HttpRequest) -> Cursor | None:
    try:
        return Cursor.parse(request.GET["after"]) if "after" in request.GET else None
    except ValueError:
        raise Http404 from None


def _histogram(found: Board) -> Chart:
    # A guest is not counted, but still needs a bar to be marked on.
    uncounted = found.me is not None and not found.me.entry.listed
    return bar_chart(
        [
            Datum(
                f"From {clock_text(bar.from_ms)}: {bar.players}" + ", you are here" * bar.mine,
                bar.players + (bar.mine and uncounted),
                marked=bar.mine,
            )
            for bar in found.histogram
        ]
    )
