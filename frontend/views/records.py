"""A player's own records at one variant, and how their pace has changed."""

from datetime import date, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from accounts.models import Player
from frontend.badges import shelf
from frontend.charts import Chart, Datum, bar_chart, on_day
from frontend.chosen_game import remembers_game
from frontend.views.archive import noted_days
from games import days
from games.clock_text import clock_text
from games.engine.variants import VARIANTS, Variant
from games.grades import grades_of
from games.models import DAILY
from games.months import LONGEST, month_asked_for
from games.selectors.statistics import MODES
from games.sprints.deals import SPRINT_VARIANTS
from games.sprints.selectors import best_of
from games.sprints.services import settling
from leaderboards.progress.career import Career
from leaderboards.progress.selectors import records
from leaderboards.progress.selectors.badges import badges
from leaderboards.progress.selectors.careers import career

FEWEST_WEEKS_CHARTED = 6


@require_safe
@never_cache
@remembers_game
def own_records(request: HttpRequest, variant: Variant | None = None) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    settling.catch_up(player, now)
    so_far = career(player, now) if player else Career()
    played = records.played_lately(player, now)
    played |= {(variant_id, DAILY) for variant_id, run in so_far.runs.items() if run.wins}
    variant, mode = _what_to_show(played, variant, request.GET.get("mode"))
    pace, bests = records.pace(player, variant, mode, now), records.practice_bests(player, variant)
    run, earned = so_far.runs[variant.id], badges(player, now) if player else {}
    best_sprint, weeks = best_of(player, variant), _charted(pace)
    context = {
        "variant": variant,
        "mode": mode,
        "run": run,
        "best_practice_ms": min(bests.values(), default=None),
        "has_sprint": variant.id in SPRINT_VARIANTS,
        "best_sprint": best_sprint,
        "graded_bests": [(grade, bests.get(grade)) for grade in grades_of(variant)],
        "pace": pace,
        "change_ms": abs(pace.gained_ms),
        "chart": _chart(weeks),
        "charted_from": weeks[0].monday,
        "has_record": bool(pace.games or (run.wins if mode == DAILY else bests)),
        "has_finished_one": (variant.id, mode) in played,
        "has_played": bool(played or bests or best_sprint),
        "badges": (earned or played) and shelf(earned),
    }
    if mode == DAILY:
        context |= _calendar(request, player, variant, so_far.rested.get(variant.id, []), now)
    return render(request, "records/records.html", context)


def _what_to_show(
    played: set[tuple[str, str]], variant: Variant | None, mode: str | None
) -> tuple[Variant, str]:
    """Of those that the address leaves open, the first with a game in it."""
    fitting = [
        (each, its_mode)
        for each in ([variant] if variant else VARIANTS.values())
        for its_mode in ([mode] if mode in MODES else MODES)
    ]
    return next((each for each in fitting if (each[0].id, each[1]) in played), fitting[0])


def _charted(pace: records.Pace) -> list[records.Week]:
    """From the first week with a win, or earlier if that would leave only a few wide bars."""
    first = pace.weeks.index(pace.timed_weeks[0]) if pace.timed_weeks else 0
    return pace.weeks[min(first, records.WEEKS - FEWEST_WEEKS_CHARTED) :]


def _chart(weeks: list[records.Week]) -> Chart:
    fastest_ms = min((week.median_ms for week in weeks if week.median_ms), default=0)
    data = [
        Datum(
            on_day(monday, clock_text(median_ms) if median_ms else "–"),
            median_ms or 0,
            marked=median_ms == fastest_ms,
        )
        for monday, median_ms in weeks
    ]
    return bar_chart(data, fewest_columns=1)


def _calendar(
    request: HttpRequest, player: Player | None, variant: Variant, rested: list[date], now: datetime
) -> dict[str, Any]:
    def marks_from(first: date) -> dict[date, str]:
        games = records.dailies_between(player, variant, first, first + LONGEST)
        marks = {game.day: "lost" for game in games} | dict.fromkeys(rested, "rested")
        return marks | {game.day: "won" for game in games if game.won}

    today = days.day_at(now)
    span = [records.first_day(player, variant) or today, today]
    month = month_asked_for(request, span, today, marks_from)
    return {"month": month, "noted_days": noted_days(variant, month, now)}
