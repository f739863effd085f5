"""A tournament as its players and watchers see it."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import current_player, ensure_cookies
from core.formats import isolated
from core.watching import Fresh
from frontend import way_in
from frontend.calendars import calendar_download
from frontend.guide import GUIDES
from frontend.live import freshness, render_live
from frontend.standings import Lines
from frontend.tournament_scene import scene_of
from games import teams
from leaderboards import spreadsheet
from leaderboards.tournaments.errors import NoSuchTournament
from leaderboards.tournaments.models import Tournament
from leaderboards.tournaments.selectors import tournaments, watching
from leaderboards.tournaments.selectors.standings import Table
from leaderboards.tournaments.services import playing

LISTED = 50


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
    table, number = watching.table(found, now, freshness(request)), _page_number(request)
    page = watching.page(table, number)
    if page.previous and not page.rows:
        return redirect("tournament", id)
    own = table.row_of(player.pk if player else None)
    games = dict(zip(table.rounds, own.games, strict=True)) if own else {}
    is_on_page = any(row is own for row in page.rows)
    may_play = bool(player and tournaments.may_enter(player, found))
    is_finalist = bool(player and table.final and table.final.seat_of(player.pk))
    context = {
        "tournament": table.tournament,
        "league": found.league,
        "table": table,
        "own": own,
        "page": page,
        "lines": Lines(table, page.rows, own),
        "around": Lines(table, [] if is_on_page else watching.around(table, own), own),
        "live_url": request.path + (f"?page={number}" if page.previous else ""),
        "rounds": [(each, each.state(now), games.get(each)) for each in table.all_rounds],
        "may_play": may_play,
        "may_run": tournaments.may_run(player, found),
        "is_finalist": is_finalist,
        "team_rule": teams.RULE,
        "must_pick": found.picks_teams and not own,
        "may_pick": found.picks_teams and table.takes_entries and not (own and any(own.games)),
    }
    reader = request.user.pk, may_play, is_finalist, number
    templates = "tournaments/tournament.html", "tournaments/live.html"
    return render_live(request, *templates, context, rests_on=(_state_of(table), reader))


def _page_number(request: HttpRequest) -> int:
    try:
        return forms.IntegerField(min_value=1).clean(request.GET.get("page", "1")) or 1
    except ValidationError:
        raise Http404 from None


def _state_of(table: Table) -> object:
    """With what changes by the clock alone."""
    states = [each.state(table.now) for each in table.all_rounds]
    return table.fingerprint, table.stage, states, bool(table.final)


@require_POST
def enter(request: HttpRequest, id: UUID) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("tournament", args=[id]))
    found = tournaments.find(request.user, id)
    playing.enter(request.user, found, timezone.now(), request.POST.get("team", ""))
    messages.success(request, _("You have entered."))
    return redirect("tournament", id)


@after_log_in
def play_round(request: HttpRequest, id: UUID) -> HttpResponse:
    found = tournaments.find_round(current_player(request), id)
    player = request.user
    if not player.is_authenticated or not (
        tournaments.may_enter(player, found.tournament) or tournaments.attempt_in(found, player)
    ):
        return redirect("tournament", found.tournament_id)
    if found.tournament.picks_teams and not tournaments.entrant_in(found.tournament, player):
        return redirect("tournament", found.tournament_id)
    ensure_cookies(request)
    context = {"round": found, "tournament": found.tournament, "guide": GUIDES[found.variant]}
    return render(request, "tournaments/round.html", context)


@after_log_in
def big_screen(request: HttpRequest, id: UUID) -> HttpResponse:
    found = tournaments.find(current_player(request), id)
    table = watching.table(found, timezone.now(), freshness(request))
    context = {
        "tournament": table.tournament,
        "scene": partial(scene_of, table),
        "now": table.now,
        "address": way_in.address_of(request, reverse("tournaments")),
        "qr_url": reverse("tournament-qr", args=[id]),
        "team_rule": teams.RULE,
    }
    templates = "tournaments/screen.html", "tournaments/live_screen.html"
    return render_live(request, *templates, context, rests_on=_state_of(table))


@after_log_in
def qr_code(request: HttpRequest, id: UUID) -> HttpResponse:
    found = tournaments.find(current_player(request), id)
    return way_in.qr_code(request, reverse("tournament", args=[found.pk]))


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
            "summary": _("%(name)s, round %(number)d")
            % {"name": isolated(found.name), "number": each.number},
            "description": link,
            "url": link,
        }
        for each in found.rounds.filter(void_reason="").order_by("number")
    )
    return calendar_download("tournament.ics", events)


@after_log_in
def results_csv(request: HttpRequest, id: UUID) -> HttpResponse:
    found = tournaments.find(current_player(request), id)
    table = watching.table(found, timezone.now(), Fresh.AS_ASKED)
    rounds = [f"round_{each.number}" for each in table.rounds]
    header = ["place", "player", "points", *rounds, "wins", "total_ms", "final", "status"]
    header += spreadsheet.TEAM_HEADER if found.teams else ()
    rows = (
        [
            *(row.place, spreadsheet.as_text(row.name), row.points),
            *(game.points if game and game.is_ranked else None for game in row.games),
            *(row.wins, row.total_ms, row.place_in_final),
            "disqualified" if row.is_disqualified else _status(table.tournament),
            *(spreadsheet.team_cells(table.teams, row.team) if found.teams else ()),
        ]
        for row in table.rows
    )
    return spreadsheet.download("tournament.csv", [header, *rows])


def _status(found: Tournament) -> str:
    if found.is_over:
        return "confirmed" if found.confirmed_at else "cancelled"
    return "provisional"
