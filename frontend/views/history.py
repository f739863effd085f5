from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from frontend.badges import shelf
from frontend.charts import Datum, bar_chart
from frontend.chosen_game import remembers_game
from games import days
from games.clock_text import score_text
from games.engine.variants import HEADLINE, VARIANTS, Variant
from games.models import Challenge
from games.months import Month, month_asked_for, month_of_challenges
from games.selectors.challenges import opened_challenges
from games.selectors.sessions import attempts_of
from games.selectors.statistics import MODES, Record, records
from leaderboards.periods import Period
from leaderboards.progress.career import Career
from leaderboards.progress.selectors.badges import badges
from leaderboards.progress.selectors.careers import whole_career

WINS_CHARTED = 30


@require_safe
@never_cache
@remembers_game
def statistics(request: HttpRequest, variant: Variant | None = None) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    all_records = records(player, now)
    record = _record_to_show(all_records.values(), variant, request.GET.get("mode"))
    variant, mode = VARIANTS[record.variant], record.mode
    career = whole_career(player, now) if player and mode == "daily" else Career()
    marks = {result.date: "lost" for result in record.results}
    marks |= dict.fromkeys(career.rested.get(variant.id, []), "rested")
    marks |= {win.date: "won" for win in record.wins}
    times = [
        Datum(
            f"{win.date.day} {win.date:%b}: {score_text(win.score_ms)}",
            win.score_ms,
            marked=win.score_ms == record.best_ms,
            par=record.median_ms,
        )
        for win in record.wins[-WINS_CHARTED:]
    ]
    earned = badges(player, now) if player and mode == "daily" else {}
    month = month_asked_for(request, marks, days.day_at(now))
    context = {
        "variant": variant,
        "record": record,
        "run": career.runs[variant.id],
        "badges": (earned or (mode == "daily" and record.played)) and shelf(earned),
        "has_played": any(each.played for each in all_records.values()),
        # Read only where the record is empty, and so holds none of them.
        "finished_dailies": attempts_of(player)
        .filter(variant=variant.id)
        .exclude(finished_at=None),
        "month": month,
        "noted_days": _noted_days(variant, month, now) if mode == "daily" else [],
        "chart": bar_chart(times),
    }
    return render(request, "statistics.html", context)


def _record_to_show(found: Iterable[Record], variant: Variant | None, mode: str | None) -> Record:
    """Of those that the address leaves open, the first with a game in it."""
    fitting = [
        record
        for record in found
        if (variant is None or record.variant == variant.id)
        and (mode not in MODES or record.mode == mode)
    ]
    return next((record for record in fitting if record.played), fitting[0])


@require_safe
@remembers_game
def archive(request: HttpRequest, variant: Variant = HEADLINE) -> HttpResponse:
    now = timezone.now()
    settled = opened_challenges(now).filter(variant=variant.id).exclude(settled_at=None)
    month = month_of_challenges(request, settled, days.day_at(now))
    context = {
        "variant": variant,
        "month": month,
        "any": settled.exists(),
        "today": days.day_at(now),
        "noted_days": _noted_days(variant, month, now),
    }
    return render(request, "archive.html", context)


def _noted_days(variant: Variant, month: Month, now: datetime) -> QuerySet[Challenge]:
    """The month's dailies that have a title or are void, for which a calendar has no room."""
    in_month = opened_challenges(now).filter(
        variant=variant.id, date__gte=month.first, date__lt=Period.MONTH.next_start(month.first)
    )
    return in_month.exclude(title="", void_reason="").order_by("date")
