"""Reporting a game of any occasion, and the one page on which it is judged."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.identity import current_player
from core.admin.operations import ReasonForm
from core.errors import Refusal
from frontend.charts import Chart, Datum, bar_chart, on_day
from games import days
from games.clock_text import score_text
from games.fair_play import selectors
from games.fair_play.models import Report, Review
from games.fair_play.services import judging, reporting
from games.models import GameSession, Verdict
from games.selectors.sessions import finished_game
from games.selectors.timelines import timeline
from leaderboards.selectors.evidence import evidence as evidence_on
from leaderboards.selectors.reviews import TimedMove

DECISIONS = (Verdict.APPROVED, Verdict.DISQUALIFIED)


class VerdictForm(ReasonForm):
    verdict = forms.TypedChoiceField(choices=[(v, v.label) for v in DECISIONS], coerce=Verdict)
    # The latest decision that the page showed.
    seen = forms.IntegerField()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report(request: HttpRequest, id: UUID) -> HttpResponse:
    viewer, game = current_player(request), finished_game(id)
    if game and game.verdict == Verdict.DISQUALIFIED and not game.occasion.is_private_from(viewer):
        return render(request, "fair_play/report.html", {"is_disqualified": True})
    if game is None or not game.occasion.is_open_to(viewer):
        raise Http404
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        reporting.report(viewer, id, form.cleaned_data["reason"], timezone.now())
        messages.success(request, _("Thank you. A moderator will look at it."))
        return redirect(game.occasion.page)
    context = {
        "occasion": game.occasion,
        "form": form,
        "may_report": selectors.may_report(viewer, game),
        "has_reported": viewer and Report.objects.filter(review=id, reporter=viewer).exists(),
    }
    return render(request, "fair_play/report.html", context)


def _game_to_judge(request: Any, id: UUID) -> GameSession:
    game = finished_game(id)
    if game is None or not selectors.may_judge(request.user, game):
        raise Http404
    return game


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def evidence(request: Any, id: UUID) -> HttpResponse:
    judge, game = request.user, _game_to_judge(request, id)
    form = VerdictForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            judging.decide(judge, game, now=timezone.now(), **form.cleaned_data)
            messages.success(request, _("Your decision is recorded."))
            return redirect("evidence", id)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            game = _game_to_judge(request, id)
    review = Review.objects.filter(pk=id).first() or Review(session=game)
    decisions = list(review.decisions.select_related("judge").order_by("pk"))
    is_disqualified = game.verdict == Verdict.DISQUALIFIED
    open_ = {
        Verdict.APPROVED: review.is_waiting or is_disqualified,
        Verdict.DISQUALIFIED: review.is_waiting or not is_disqualified,
    }
    context = {
        "game": game,
        "occasion": game.occasion,
        "review": review,
        "reports": review.reports.select_related("reporter").order_by("pk"),
        "decisions": decisions,
        # Who reported a game, and what others wrote of it, is not for its player or an organiser.
        "sees_all": selectors.is_moderator(judge) and (judge != game.player or judge.is_superuser),
        "seen": decisions[-1].pk if decisions else 0,
        "choices": [(v, selectors.objection(judge, game, v)) for v in DECISIONS if open_[v]],
        "is_moot": selectors.is_moot(game),
        "form": form,
    }
    if selectors.may_watch(judge, game):
        context |= _timings(game)
    return render(request, "fair_play/evidence.html", context)


@require_POST
def look(request: Any, id: UUID) -> HttpResponse:
    if (
        request.user.is_authenticated
        and (game := _game_to_judge(request, id)).occasion.shows_judges_early
    ):
        game.occasion.show_deal_to(request.user, timezone.now())
    return redirect("evidence", id)


def _timings(game: GameSession) -> dict[str, Any]:
    found = evidence_on(game)
    scores = [
        Datum(
            on_day(days.day_at(win.started_at), score_text(win.score_ms or 0)),
            win.score_ms or 0,
            marked=win == game,
        )
        for win in [*found.earlier_wins, *[game] * (game.status == "won")]
    ]
    return {
        "evidence": found,
        "steps": timeline(game).steps(),
        "field_chart": _chart(found.against_field),
        "own_chart": _chart(found.against_own),
        "history_chart": bar_chart(scores),
    }


def _chart(moves: Sequence[TimedMove]) -> Chart:
    label = _("Move %(number)d: %(ms)d ms")
    return bar_chart(
        [
            Datum(label % {"number": number, "ms": move.took_ms}, move.took_ms, par=move.median_ms)
            for number, move in enumerate(moves, 1)
        ]
    )
