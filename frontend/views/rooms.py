"""Hosted rooms: the way in, a player's page, the host's screen, and the results."""

from collections.abc import Iterator
from functools import lru_cache
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import current_player, ensure_cookies, starting_player
from core import throttling
from core.watching import Watched, fingerprint_of
from frontend import way_in
from frontend.guide import GUIDES
from frontend.live import locale
from games import teams
from games.engine.variants import HEADLINE, VARIANTS, Variant
from games.races import code_limit, codes
from games.races.errors import NoSuchRace, OpeningTooOften
from games.races.room_table import Line, RoomTable
from games.races.selectors import hosted
from games.races.services import hosting, opening
from games.services.publishing import winnable_seed
from leaderboards import spreadsheet

PODIUM = 3
_RESULTS = Watched[str](most=32)


def _table(room_id: UUID) -> RoomTable:
    return hosted.table(room_id, timezone.now())


def _viewer_id(request: HttpRequest) -> int | None:
    viewer = current_player(request)
    return viewer.pk if viewer else None


@require_POST
def new(request: HttpRequest, variant: Variant) -> HttpResponse:
    if not opening.may_open_another(current_player(request), request.META["REMOTE_ADDR"]):
        raise OpeningTooOften(_("You have opened many races in a minute."))
    seed = winnable_seed(variant)
    with starting_player(request) as host:
        room = hosting.open_room(host, variant, seed, timezone.now())
    return redirect("room-screen", room.id)


@require_safe
@never_cache
def go(request: HttpRequest, code: str = "") -> HttpResponse:
    typed, address = code or request.GET.get("code", ""), request.META["REMOTE_ADDR"]

    def ask(problem: str = "", status: int = 200) -> HttpResponse:
        context = {"typed": typed[:40], "problem": problem}
        return render(request, "rooms/go.html", context, status=status)

    if not typed.strip():
        return ask()
    if not code_limit.may_try(address, typed):
        response = ask(
            _("Many wrong codes came from here. Scan the QR code, or wait a minute."), 429
        )
        response["Retry-After"] = round(throttling.seconds_left())
        return response
    room = hosted.with_code(typed)
    if room is None:
        code_limit.note_wrong(address)
        return ask(_("No room has that code. Check it against the screen."), 404)
    is_theirs = hosted.rooms_of(current_player(request)).filter(pk=room.pk)
    if timezone.now() >= room.closes_at and not is_theirs.exists():
        return ask(_("That room has closed, and its code has expired."), 404)
    code_limit.note_known(address, room)
    return redirect("room", room.id)


@require_safe
@never_cache
def room(request: HttpRequest, id: UUID) -> HttpResponse:
    table = _table(id)
    ensure_cookies(request)
    code_limit.note_known(request.META["REMOTE_ADDR"], table.room)
    context = {
        "room": table.room,
        "guide": GUIDES[table.race.variant],
        "has_lesson": table.race.rules == HEADLINE,
        "team_rule": teams.RULE,
    }
    return render(request, "rooms/room.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, id: UUID) -> HttpResponse:
    table = _table(id)
    if not table.is_hosted_by(_viewer_id(request)):
        return redirect("room", id)
    ensure_cookies(request)
    code_limit.note_known(request.META["REMOTE_ADDR"], table.room)
    context = {
        "room": table.room,
        "address": way_in.address_of(request, reverse("go")),
        "code": codes.as_shown(table.room.code or ""),
        "qr_url": reverse("room-qr", args=[id]),
        "variants": VARIANTS.values(),
        "team_rule": teams.RULE,
    }
    return render(request, "rooms/screen.html", context)


@require_safe
@cache_control(private=True, max_age=60 * 60)
def qr_code(request: HttpRequest, id: UUID) -> HttpResponse:
    """It needs no code, so wrong guesses from the same hall keep nobody out."""
    if hosted.room_of(id) != id:
        raise NoSuchRace
    return way_in.qr_code(request, reverse("room", args=[id]))


@require_safe
@never_cache
def results(request: HttpRequest, id: UUID) -> HttpResponse:
    table, viewer_id = _table(id), _viewer_id(request)
    context = {
        "room": table.room,
        "table": table,
        "own": table.line_of(viewer_id),
        "is_host": table.is_hosted_by(viewer_id),
        "podium": [x for x in table.ranked[: 2 * PODIUM] if x.points and (x.place or 0) <= PODIUM],
        "team_rule": teams.RULE,
    }
    # Everyone shares one copy of the table.
    context["ranking"] = _RESULTS.get(
        (id, locale()), lambda: _state_of(table), lambda _: _ranking(table)
    )
    return render(request, "rooms/results.html", context)


@lru_cache(16)
def _state_of(table: RoomTable) -> str:
    lines = [(x.person.id, x.name, table.team_name(x), x.games) for x in table.ranked]
    return fingerprint_of(lines, [(heat.id, heat.settled_at) for heat in table.heats])


def _ranking(table: RoomTable) -> str:
    rows = [
        (line, table.team_name(line), list(zip(table.heats, line.games, strict=True)))
        for line in table.ranked
    ]
    return render_to_string("rooms/ranking.html", {"heats": table.heats, "rows": rows})


@require_safe
@never_cache
def results_csv(request: HttpRequest, id: UUID) -> HttpResponse:
    table = _table(id)
    heats = [
        f"heat_{heat.number}_{figure}"
        for heat in table.heats
        for figure in ("points", "cleared", "score_ms")
    ]
    header = ["place", "player", "points", "wins", "total_ms", *heats, *spreadsheet.TEAM_HEADER]
    rows = (
        [*_figures(line), *spreadsheet.team_cells(table.teams, line.person.team)]
        for line in table.ranked
    )
    return spreadsheet.download("room.csv", [header, *rows])


def _figures(line: Line) -> Iterator[object]:
    yield from (line.place, spreadsheet.as_text(line.name), line.points)
    yield from (len(line.winning_times), sum(line.winning_times))
    for game in line.games:
        yield game and game.points
        yield game and game.result.cleared
        yield game.result.score_ms if game and game.result.won else None
