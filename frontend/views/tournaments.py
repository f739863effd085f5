"""A tournament as its players and watchers see it."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import current_player, ensure_cookies
from frontend.calendars import calendar_download
from frontend.guide import GUIDES
from frontend.live import render_live
from leaderboards import spreadsheet
from leaderboards.tournaments.errors import NoSuchTournament
from leaderboards.tournaments.models import Tournament
from leaderboards.tournaments.selectors import standings, tournaments
from leaderboards.tournaments.services import playing

LISTED = 50
ON_A_BIG_SCREEN = 10


def after_log_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A league's link that is opened while logged out leads on to its page."""

    @require_safe
    @never_cache
    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except NoSuchTournament:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())

    return wrapped


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "tournaments": tournaments.visible_to(player)[:LISTED],
        "may_make": player and (tournaments.runs_any(player) or player.owned_leagues.exists()),
    }
    return render(request, "tournaments/list.html", context)


@after_log_in
def tournament(request: HttpRequest, id: UUID) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    found = tournaments.find(player, id)
    table = standings.table(found, now)
    own = table.row_of(player.pk if player else None)
    games = dict(zip(table.rounds, own.games, strict=True)) if own else {}
    context = {
        "tournament": found,
        "table": table,
        "own": own,
        "rounds": [(each, each.state(now), games.get(each)) for each in table.all_rounds],
        "may_play": player and tournaments.may_enter(player, found),
        "may_run": tournaments.may_run(player, found),
        "is_finalist": player and table.final and table.final.seat_of(player.pk),
    }
    return render_live(request, "tournaments/tournament.html", "tournaments/live.html", context)


@require_POST
def enter(request: HttpRequest, id: UUID) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("tournament", args=[id]))
    playing.enter(request.user, tournaments.find(request.user, id), timezone.now())
    messages.success(request, "You have entered.")
    return redirect("tournament", id)


@after_log_in
def play_round(request: HttpRequest, id: UUID) -> HttpResponse:
    found = tournaments.find_round(current_player(request), id)
    player = request.user
    if not player.is_authenticated or not (
        tournaments.may_enter(player, found.tournament) or tournaments.attempt_in(found, player)
    ):
        return redirect("tournament", found.tournament_id)
    ensure_cookies(request)
    context = {"round": found, "tournament": found.tournament, "guide": GUIDES[found.variant]}
    return render(request, "tournaments/round.html", context)


@after_log_in
def big_screen(request: HttpRequest, id: UUID) -> HttpResponse:
    found = tournaments.find(current_player(request), id)
    table = standings.table(found, timezone.now())
    context = {"tournament": found, "table": table, "leaders": table.rows[:ON_A_BIG_SCREEN]}
    return render_live(request, "tournaments/screen.html", "tournaments/live_screen.html", context)


@after_log_in
def calendar(request: HttpRequest, id: UUID) -> HttpResponse:
    found = tournaments.find(current_player(request), id)
    link = request.build_absolute_uri(reverse("tournament", args=[id]))
    events = (
        {
            "uid": f"{id}-{each.number}",
            "dtstamp": timezone.now(),
            "dtstart": each.opens_at,
            "dtend": each.closes_at,
            "summary": f"{found.name}, round {each.number}",
            "description": link,
            "url": link,
        }
        for each in found.rounds.filter(void_reason="").order_by("number")
    )
    return calendar_download("tournament.ics", events)


@after_log_in
def results_csv(request: HttpRequest, id: UUID) -> HttpResponse:
    found = tournaments.find(current_player(request), id)
    table = standings.table(found, timezone.now())
    rounds = [f"round_{each.number}" for each in table.rounds]
    header = ["place", "player", "points", *rounds, "wins", "total_ms", "final", "status"]
    rows = (
        [
            *(row.place, spreadsheet.as_text(row.name), row.points),
            *(game.points if game and game.is_ranked else None for game in row.games),
            *(row.wins, row.total_ms, row.place_in_final),
            "disqualified" if row.is_disqualified else _status(found),
        ]
        for row in table.rows
    )
    return spreadsheet.download("tournament.csv", [header, *rows])


def _status(found: Tournament) -> str:
    if found.is_over:
        return "confirmed" if found.confirmed_at else "cancelled"
    return "provisional"
