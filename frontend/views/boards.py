"""The tables: a day's or a season's, the site's or a league's."""

from contextlib import suppress
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from accounts.identity import current_player
from core.formats import number
from frontend.badges import shelf
from frontend.charts import Chart, Datum, bar_chart
from frontend.chosen_game import remembers_game
from frontend.deal_links import practice_link
from frontend.live import freshness, render_live
from frontend.race_charts import rating_chart
from frontend.span import Span, UrlFor
from games import days
from games.clock_text import clock_text
from games.engine.variants import HEADLINE, Variant
from games.errors import NotOnOffer
from games.models import Challenge
from games.services.publishing import opened_challenge
from leaderboards.periods import Period
from leaderboards.progress.selectors.badges import badges
from leaderboards.progress.selectors.careers import career
from leaderboards.ratings.selectors import racing_record
from leaderboards.selectors.boards import ORDER, Board, board
from leaderboards.selectors.counting import listed_entries
from leaderboards.selectors.paging import START, Cursor, previous_page
from leaderboards.selectors.players import account_typed_as
from leaderboards.selectors.profiles import profile
from leaderboards.selectors.provisional import open_days, provisional_table
from leaderboards.selectors.seasons import season_at, season_table, standings_of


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
@remembers_game
def leaderboard(
    request: HttpRequest, day: date | None = None, variant: Variant = HEADLINE
) -> HttpResponse:
    span = day_span(day, variant, site_url)
    if not (challenge := challenge_of(span)):
        return render(request, "boards/resting.html", {"span": span, "title": _("Leaderboard")})
    after = _cursor(request)
    found = board(challenge, current_player(request), after, freshness(request))
    if after and not found.rows:
        return redirect(span.url)
    context = {
        "span": span,
        "challenge": challenge,
        "board": found,
        "after": after,
        "previous": previous_page(listed_entries(challenge), ORDER, after),
        "chart": _histogram(found),
        "practice_link": practice_link(challenge),
    }
    return render_live(request, "boards/day.html", "boards/live.html", context)


@require_safe
@conditional_page
@cache_control(private=True, no_cache=True)
@remembers_game
def season(request: HttpRequest, period: Period, day: date, variant: Variant) -> HttpResponse:
    span, after = Span(period, day, variant, site_url, timezone.now()), _cursor(request)
    viewer, context = current_player(request), dict[str, Any](span=span, after=after)
    if so_far := provisional_table(
        variant, period, day, viewer, after=after, fresh=freshness(request)
    ):
        context |= {"table": so_far, "previous": so_far.previous, "pending": so_far.pending}
    else:
        standings = standings_of(season_at(variant, period, day))
        context |= {
            "table": season_table(variant, period, day, viewer, after),
            "previous": previous_page(standings, ("rank", "player_id"), after),
            "is_too_large": bool(open_days(variant, period, day)),
        }
    if after and not context["table"].rows:
        return redirect(span.url)
    return render_live(request, "boards/season.html", "boards/live_season.html", context)


@require_safe
@remembers_game
def player(request: HttpRequest, name: str, variant: Variant = HEADLINE) -> HttpResponse:
    account = account_typed_as(name)
    if account is None:
        raise Http404
    racing, now = racing_record(account, current_player(request)), timezone.now()
    ratings = [change.before for change in racing.history[:1]] + [c.after for c in racing.history]
    context = {
        "profile": profile(account, variant, now),
        "variant": variant,
        "run": career(account, now).runs[variant.id],
        "badges": (earned := badges(account, now)) and shelf(earned),
        "racing": racing,
        "rating_chart": ratings and rating_chart(ratings),
    }
    return render(request, "boards/player.html", context)


def _cursor(request: HttpRequest) -> Cursor | None:
    """None for the first page."""
    try:
        after = Cursor.parse(request.GET.get("after", str(START)))
    except ValueError:
        raise Http404 from None
    return None if after == START else after


def _bar_label(from_ms: int, players: int, *, is_own: bool) -> str:
    blanks = {"time": clock_text(from_ms), "players": number(players)}
    if is_own:
        return _("From %(time)s: %(players)s, you are here") % blanks
    # Translators: a bar of a chart: how many players won in this time or a little more.
    return _("From %(time)s: %(players)s") % blanks


def _histogram(found: Board) -> Chart:
    # A guest is not counted, but still needs a bar to be marked on.
    uncounted = found.me is not None and not found.me.entry.listed
    return bar_chart(
        [
            Datum(
                _bar_label(bar.from_ms, bar.players, is_own=bar.mine),
                bar.players + (bar.mine and uncounted),
                marked=bar.mine,
            )
            for bar in found.histogram
        ]
    )
