"""After a game: its result, review and replay, and the proof of its deal."""

from datetime import date
from heapq import nlargest
from typing import TypeVar
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.admin.operations import ReasonForm
from accounts.errors import Refusal
from accounts.identity import current_player
from frontend.charts import Datum, bar_chart
from frontend.guide import GUIDES
from frontend.preview_card import preview_png
from frontend.views.boards import challenge_of, day_span
from games.engine.variants import HEADLINE, Variant
from leaderboards import sharing
from leaderboards.selectors import results
from leaderboards.services import moderation

Found = TypeVar("Found")


def _or_404(found: Found | None) -> Found:
    if found is None:
        raise Http404
    return found


@require_safe
@never_cache
def result(request: HttpRequest, id: UUID) -> HttpResponse:
    viewer = current_player(request)
    found = _or_404(results.shared_result(id, viewer))
    context = {
        "result": found,
        "entry": found.entry,
        "heading": sharing.heading(found),
        "outcome": sharing.outcome(found),
        "share_text": sharing.share_text(found, request.build_absolute_uri(request.path)),
        "picture": request.build_absolute_uri(reverse("result-picture", args=[id])),
        "is_mine": found.entry.player == viewer,
        "can_report": found.entry.listed and viewer not in (None, found.entry.player),
        "can_replay": results.replayable(id, viewer) is not None,
    }
    return render(request, "results/result.html", context)


@require_POST
def report(request: HttpRequest, id: UUID) -> HttpResponse:
    found = _or_404(results.shared_result(id, current_player(request)))
    form = ReasonForm(request.POST)
    if not form.is_valid():
        raise Refusal("A report needs a reason, of 300 characters at most.")
    moderation.report(current_player(request), found.entry, form.cleaned_data["reason"])
    messages.success(request, "Thank you. A moderator will look at it.")
    return redirect("result", id)


@require_safe
@cache_control(private=True, max_age=60)
def picture(request: HttpRequest, id: UUID) -> HttpResponse:
    found = _or_404(results.shared_result(id, current_player(request)))
    return HttpResponse(preview_png(found), content_type="image/png")


@require_safe
@never_cache
def review(request: HttpRequest, id: UUID) -> HttpResponse:
    session = _or_404(results.own_finished(id, current_player(request)))
    found = results.review(session)
    moves = dict(enumerate(found.moves, 1))
    longest = nlargest(len(found.stalls), moves, key=lambda number: moves[number].took_ms)
    times = [
        Datum(_timing(number, move), move.took_ms, number in longest, move.median_ms)
        for number, move in moves.items()
    ]
    context = {"session": session, "review": found, "chart": bar_chart(times)}
    return render(request, "results/review.html", context)


def _timing(number: int, move: results.TimedMove) -> str:
    median = "" if move.median_ms is None else f", median {move.median_ms / 1000:.1f} s"
    return f"Move {number}: {move.took_ms / 1000:.1f} s{median}"


@require_safe
@never_cache
def replay(request: HttpRequest, id: UUID) -> HttpResponse:
    session = _or_404(results.replayable(id, current_player(request)))
    context = {"session": session, "guide": GUIDES[session.variant]}
    return render(request, "play/replay.html", context)


@require_safe
def fairness(
    request: HttpRequest, day: date | None = None, variant: Variant = HEADLINE
) -> HttpResponse:
    span = day_span(day, variant, lambda period, *where: reverse("fairness", args=where))
    if not (challenge := challenge_of(span)):
        context = {"span": span, "title": "Check the deal", "days_only": True}
        return render(request, "boards/resting.html", context)
    return render(request, "results/fairness.html", {"challenge": challenge, "span": span})
