"""After a game: its result, review and replay, and the proof of its deal."""

from datetime import date
from typing import TypeVar
from uuid import UUID

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from frontend.charts import Datum, bar_chart
from frontend.guide import GUIDES
from frontend.languages import addressed
from frontend.live import render_live
from frontend.preview_card import preview_png
from frontend.templatetags.tens import seconds
from frontend.views.boards import challenge_of, day_span
from games import scoring
from games.engine.variants import HEADLINE, Variant
from games.fair_play.selectors import may_report, replayable
from games.selectors.sessions import attempts_of
from leaderboards import sharing
from leaderboards.selectors import results, reviews

Found = TypeVar("Found")


def _or_404(found: Found | None) -> Found:
    if found is None:
        raise Http404
    return found


@require_safe
@never_cache
def result(request: HttpRequest, id: UUID) -> HttpResponse:
    viewer = current_player(request)
    found = results.shared_result(id, viewer)
    if found is None:
        return render(request, "results/not_open.html", status=404)
    context = {
        "result": found,
        "entry": found.entry,
        "challenge": found.entry.challenge,
        "heading": sharing.heading(found),
        "outcome": sharing.outcome(found),
        "share_text": sharing.share_text(found, request.build_absolute_uri(request.path)),
        "unfolded": _unfolded(request, found),
        "is_mine": found.entry.player == viewer,
        "can_report": may_report(viewer, found.entry.session),
        "has_reported": viewer and viewer.game_reports.filter(review=id).exists(),
        "is_public": found.entry.session.occasion.is_open_to(None),
        "can_replay": replayable(id, viewer) is not None,
    }
    return render_live(request, "results/result.html", "results/live.html", context)


def _unfolded(request: HttpRequest, found: results.Result) -> dict[str, str]:
    """What a chat service shows for the link. It names no language, so this is the player's."""
    language = found.entry.player.reading_language or settings.LANGUAGE_CODE
    with translation.override(language):
        address = addressed(reverse("result-picture", args=[found.entry.session_id]))
        return {
            "language": language,
            "heading": sharing.heading(found),
            "outcome": sharing.outcome(found),
            "picture": request.build_absolute_uri(address),
        }


@require_safe
@cache_control(private=True, max_age=60)
def picture(request: HttpRequest, id: UUID) -> HttpResponse:
    found = _or_404(results.shared_result(id, current_player(request)))
    return HttpResponse(preview_png(found), content_type="image/png")


@require_safe
@never_cache
def review(request: HttpRequest, id: UUID) -> HttpResponse:
    session = results.own_finished(id, current_player(request))
    if session is None and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    if session is None:
        return render(request, "results/not_open.html", {"part": "review"}, status=404)
    found = reviews.review(session)
    times = [
        Datum(_timing(place + 1, move), move.took_ms, place in found.slowest, move.median_ms)
        for place, move in enumerate(found.moves)
    ]
    context = {
        "session": session,
        "challenge": session.challenge,
        "review": found,
        "chart": bar_chart(times),
        "penalty_ms": scoring.score_ms(0, session.undos, session.hints),
        "has_medians": any(move.median_ms is not None for move in found.moves),
    }
    return render(request, "results/review.html", context)


def _timing(number: int, move: reviews.TimedMove) -> str:
    facts = {"number": number, "time": seconds(move.took_ms)}
    if move.median_ms is None:
        return _("Move %(number)s: %(time)s") % facts
    facts["median"] = seconds(move.median_ms)
    return _("Move %(number)s: %(time)s, median %(median)s") % facts


@require_safe
@never_cache
@xframe_options_sameorigin
def replay(request: HttpRequest, id: UUID) -> HttpResponse:
    viewer = current_player(request)
    session = replayable(id, viewer)
    if session is None:
        return render(request, "results/not_open.html", {"part": "replay"}, status=404)
    occasion = session.occasion
    has_page = session.player == viewer or occasion.is_open_to(viewer)
    context = {
        "session": session,
        "name": occasion.player_name,
        "exit": occasion.page if has_page else reverse("evidence", args=[id]),
        "may_report": may_report(viewer, session),
        "guide": GUIDES[session.variant],
    }
    # In a frame, it is part of a moderator's page.
    return render(request, "play/replay.html", context | {"is_framed": "framed" in request.GET})


@require_safe
@cache_control(private=True, no_cache=True)
def fairness(
    request: HttpRequest, day: date | None = None, variant: Variant = HEADLINE
) -> HttpResponse:
    span = day_span(day, variant, lambda period, *where: reverse("fairness", args=where))
    if not (challenge := challenge_of(span)):
        resting = {"span": span, "title": _("Check the deal"), "days_only": True}
        return render(request, "boards/resting.html", resting)
    own = attempts_of(current_player(request)).filter(challenge=challenge).exclude(finished_at=None)
    context = {"challenge": challenge, "span": span, "own": challenge.disguised and own.first()}
    return render(request, "results/fairness.html", context)
