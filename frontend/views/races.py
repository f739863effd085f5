"""Racing: the ways to race, a race's table and its result, and the ladder."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import current_player, ensure_cookies
from accounts.models import Player
from core.admin.operations import ReasonForm
from core.errors import Refusal
from core.watching import Watched, fingerprint_of
from frontend import way_in
from frontend.chosen_game import remembers_game
from frontend.guide import GUIDES
from frontend.live import locale, render_live
from frontend.race_charts import lead_chart
from games.engine.variants import HEADLINE, Variant
from games.fair_play.models import Report
from games.races.errors import PrivateRace
from games.races.models import Kind, Role
from games.races.seats import Seat
from games.races.selectors import hosted, races, rooms
from games.races.selectors.audience import find_for, require_open_to
from games.races.services import moderation, rank_notices, settling
from games.races.standings import Placing, Standings
from leaderboards import sharing
from leaderboards.ratings import selectors as ratings
from leaderboards.ratings.models import RatingChange

# What each way to race adds to the request that opens it.
WAYS: dict[str, dict[str, bool]] = {
    Kind.ROOM: {},
    Kind.QUICK: {"quick": True},
    Kind.CHALLENGE: {"live": False},
}
OPEN_RACES_SHOWN = 20
_RESULTS = Watched[str](most=128)


class Row(NamedTuple):
    placing: Placing
    # Behind the winner, for those who also won the deal.
    margin_ms: int | None
    wins: int
    change: RatingChange | None


def after_log_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The link of a league's final that is opened while logged out leads on to its page."""

    @wraps(view)
    def wrapped(request: HttpRequest, id: UUID) -> HttpResponse:
        try:
            return view(request, id)
        except PrivateRace:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())

    return wrapped


@require_safe
@never_cache
@remembers_game
def ways(request: HttpRequest, variant: Variant = HEADLINE) -> HttpResponse:
    viewer, now = current_player(request), timezone.now()
    ensure_cookies(request)
    unfinished = races.open_races_of(viewer).exclude(kind=Kind.QUICK, starts_at=None)
    unfinished = unfinished.exclude(kind=Kind.HOSTED)
    shown = list(unfinished.exclude(starts_at=None, closes_at__lte=now)[:OPEN_RACES_SHOWN])
    context = {
        "variant": variant,
        "open_races": [
            (each.race, each.placing_of(viewer.pk if viewer else None), each.finishers)
            for each in (races.standings_of(shown, now) if shown else [])
        ],
        "hosted_rooms": [
            (room, now < room.closes_at, bool(viewer and room.host_id == viewer.pk))
            for room in hosted.rooms_of(viewer)[:OPEN_RACES_SHOWN]
        ],
        "recent": ratings.recent_races(viewer, viewer),
        "rung": ratings.rung_of(viewer),
    }
    return render(request, "races/ways.html", context)


@require_safe
@never_cache
def new(request: HttpRequest, variant: Variant, way: str) -> HttpResponse:
    """Its script opens the race, so that a plain link can lead here from any page."""
    if way not in WAYS:
        raise Http404
    player, now = current_player(request), timezone.now()
    if way != Kind.QUICK and (unused := races.unused_race(player, Kind(way), variant.id, now)):
        return redirect("race", unused.id)
    return _table(request, variant, {"wish": {"variant": variant.id, **WAYS[way]}})


@require_safe
@never_cache
@after_log_in
def table(request: HttpRequest, id: UUID) -> HttpResponse:
    if room_id := hosted.room_of(id):
        return redirect("room", room_id)
    viewer = current_player(request)
    standings = find_for(viewer, id, timezone.now())
    race = rooms.race_to_show(standings, viewer)
    if race != standings.race:
        return redirect("race", race.id)
    tournament = getattr(race, "tournament", None) if race.kind == Kind.FINAL else None
    return _table(request, race.rules, {"id": str(id)}, tournament=tournament)


def _table(
    request: HttpRequest, variant: Variant, opening: dict[str, Any], **more: object
) -> HttpResponse:
    ensure_cookies(request)
    context = {"guide": GUIDES[variant.id], "opening": opening, **more}
    return render(request, "races/race.html", context)


@require_safe
@cache_control(private=True, max_age=24 * 60 * 60)
def qr_code(request: HttpRequest, id: UUID) -> HttpResponse:
    find_for(current_player(request), id, timezone.now())
    return way_in.qr_code(request, reverse("race", args=[id]))


@require_safe
@never_cache
@after_log_in
def result(request: HttpRequest, id: UUID) -> HttpResponse:
    if room_id := hosted.room_of(id):
        return redirect("room-results", room_id)
    viewer = current_player(request)
    standings = settling.catch_up(find_for(viewer, id, timezone.now()))
    race, rows = standings.race, _rows(standings)
    own = standings.placing_of(viewer.pk if viewer else None)
    if viewer and own:
        rank_notices.withdraw(viewer, race)
    finished = [row.placing.seat for row in rows if row.placing.score_ms is not None]
    has_rated = any(row.change and row.change.counted for row in rows)
    context: dict[str, Any] = {
        "race": race,
        "standings": standings,
        "rows": rows,
        "own": own,
        "is_rated": has_rated if race.decided_at else standings.is_rated,
        "disguised_games": race.racers.filter(role=Role.RACING, session__disguise__gt=""),
        "podium": [row for row in rows if row.placing.place and row.placing.seat.won][:3],
    }
    # All who only watch share one copy.
    which, state = (race.id, own and own.seat.id, locale()), _state_of(standings, rows)
    context["shared_part"] = _RESULTS.get(
        which,
        lambda: state,
        lambda _: render_to_string("races/live.html", context | {"chart": lead_chart(finished)}),
    )
    if "live" not in request.GET:
        context["reportable"] = viewer and _reportable(finished, viewer, own)
        context["share_text"] = sharing.race_text(standings, _address_to_share(request, standings))
    templates = "races/result.html", "parts/shared.html"
    return render_live(request, *templates, context, rests_on=(which, state))


def _state_of(standings: Standings, rows: list[Row]) -> str:
    race = standings.race
    return fingerprint_of(
        [getattr(race, field.attname) for field in race._meta.fields],
        (standings.phase, standings.takes_newcomers, standings.public_seed),
        [(row.placing, row.wins) for row in rows],
        [(each.counted, each.after, str(each)) if (each := row.change) else None for row in rows],
    )


def _reportable(finished: list[Seat], viewer: Player, own: Placing | None) -> list[Seat]:
    reported = Report.objects.filter(review__in=[s.session_id for s in finished], reporter=viewer)
    exempt = {own and own.seat.session_id, *reported.values_list("review", flat=True)}
    return [
        seat
        for seat in finished
        if not (seat.session_id in exempt or seat.is_recording or seat.is_disqualified)
    ]


def _rows(standings: Standings) -> list[Row]:
    placings = sorted(
        standings.placings, key=lambda placing: (placing.rank or 99, -placing.cleared)
    )
    best_ms = next(
        (placing.score_ms for placing in placings if placing.rank == 1 and placing.seat.won), None
    )
    changes = {change.player_id: change for change in ratings.changes_in(standings.race)}

    def margin_ms(placing: Placing) -> int | None:
        return (
            placing.score_ms - best_ms
            if best_ms and placing.score_ms and placing.seat.won
            else None
        )

    return [
        Row(
            placing,
            margin_ms(placing),
            standings.wins_of(placing),
            changes.get(placing.seat.player_id),
        )
        for placing in placings
    ]


def _address_to_share(request: HttpRequest, standings: Standings) -> str:
    page = "race" if standings.takes_newcomers else "race-result"
    return request.build_absolute_uri(reverse(page, args=[standings.race.id]))


@require_POST
def report(request: HttpRequest, id: UUID) -> HttpResponse:
    require_open_to(current_player(request), id)
    form, name = ReasonForm(request.POST), request.POST.get("player", "")
    if form.is_valid():
        reason = form.cleaned_data["reason"]
        try:
            moderation.report(current_player(request), id, name, reason, timezone.now())
            messages.success(request, _("Thank you. A moderator will look at it."))
        except Refusal as refusal:
            messages.error(request, str(refusal))
    else:
        messages.error(request, _("A report needs a reason, of 300 characters at most."))
    return redirect("race-result", id)


@require_safe
@never_cache
def ladder(request: HttpRequest) -> HttpResponse:
    context = {"ladder": ratings.ladder(current_player(request))}
    return render_live(request, "races/ladder.html", "races/live_ladder.html", context)
