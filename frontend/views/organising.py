"""Making and running a tournament: for staff, and for a league's owner, who has no admin."""

from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db.models import Manager
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from core.admin.operations import ReasonForm
from core.errors import Refusal
from core.formats import isolated
from core.watching import Fresh, fingerprint_of
from frontend.live import render_live
from frontend.tournament_form import READY_FORMS, TournamentForm
from leaderboards.tournaments.errors import NotTheOrganiser
from leaderboards.tournaments.models import Tournament
from leaderboards.tournaments.selectors import tournaments, watching
from leaderboards.tournaments.services import finishing, judging, planning, settling

MARKED_SHOWN = 20
NEEDS_NO_REASON = ("open-final", "start-final", "confirm")


class Question(NamedTuple):
    """What is asked first, on a page of its own, about an act that cannot be undone."""

    title: StrOrPromise
    effect: StrOrPromise
    button: StrOrPromise


QUESTIONS = {
    "close": Question(
        _("Close round %(number)d of %(name)s now?"),
        _("Nobody else can begin it. Games that have begun go on to their end."),
        _("Close the round"),
    ),
    "replace": Question(
        _("Replace round %(number)d of %(name)s?"),
        _("It gives no points, and a new deal opens for as long. Players see your reason."),
        _("Replace the round"),
    ),
    "void": Question(
        _("Void round %(number)d of %(name)s?"),
        _("It gives no points, and its games end. Players see your reason."),
        _("Void the round"),
    ),
    "cancel": Question(
        _("Cancel %(name)s?"),
        _("Its rounds close, nobody gets a place, and the entrants are told."),
        _("Cancel the tournament"),
    ),
}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def new(request: Any) -> HttpResponse:
    if not (tournaments.runs_any(request.user) or request.user.owned_leagues.exists()):
        raise NotTheOrganiser(_("Tournaments are run by the site's staff, and by leagues' owners."))
    ready, league_id = request.GET.get("ready", "lunch"), request.GET.get("league", "")
    sent = request.POST if request.method == "POST" else None
    form = TournamentForm(request.user, sent, ready, league_id)
    if form.is_valid():
        try:
            return redirect(
                "tournament", planning.make(request.user, form.plan(), timezone.now()).id
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "ready": ready, "ready_forms": READY_FORMS, "league_id": league_id}
    return render(request, "tournaments/new.html", context)


@require_safe
@login_required
@never_cache
def run(request: Any, id: UUID) -> HttpResponse:
    found, now = tournaments.run_by(request.user, id), timezone.now()
    settling.catch_up(found, now)
    table = watching.table(found, now, Fresh.NOW)
    rounds = [(each, each.state(now)) for each in table.rounds]
    entrants = sorted(table.rows, key=lambda row: row.name.casefold())
    games = [[game and game.score_ms for game in row.games] for row in entrants]
    context = {
        "tournament": table.tournament,
        "table": table,
        "marked": tournaments.games_to_review(found)[:MARKED_SHOWN],
        "rounds": rounds,
        "entrants": entrants,
        "fingerprint": fingerprint_of(
            table.stage, rounds, [(row.name, row.is_disqualified) for row in entrants], games
        ),
    }
    return render_live(request, "tournaments/run.html", "tournaments/live_run.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def decide(request: Any, id: UUID) -> HttpResponse:
    back = reverse("run-tournament", args=[id])
    if not request.user.is_authenticated:
        return redirect_to_login(back)
    found = tournaments.run_by(request.user, id)
    if request.method != "POST":
        return _ask_first(request, found) if request.GET else redirect(back)
    action, form = request.POST.get("action", ""), ReasonForm(request.POST)
    if not (form.is_valid() or action in NEEDS_NO_REASON):
        messages.error(request, _("That needs a reason, of 300 characters at most."))
        return redirect(back)
    settling.catch_up(found, timezone.now())
    subject, reason = request.POST.get("subject", ""), form.cleaned_data.get("reason", "")
    try:
        changed = _actions(request.user, found, subject, reason).get(action, _unknown)()
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    messages.success(request, _("Done.") if changed else _("Nothing changed: that was so already."))
    return redirect("tournament", id) if action == "confirm" else redirect(back)


def _ask_first(request: Any, found: Tournament) -> HttpResponse:
    action, subject = request.GET.get("action", ""), request.GET.get("subject", "")
    if action not in QUESTIONS:
        raise Http404
    number = 0 if action == "cancel" else _one_of(found.rounds, subject).number
    question = QUESTIONS[action]
    title = str(question.title) % {"name": isolated(found.name), "number": number}
    context = {"question": question, "title": title, "action": action, "subject": subject}
    return render(request, "tournaments/confirm.html", context | {"tournament": found})


def _one_of(rows: Manager[Any], subject: str) -> Any:
    try:
        return get_object_or_404(rows, pk=subject)
    except (ValueError, ValidationError):
        raise Http404 from None


def _actions(
    actor: Player, found: Tournament, subject: str, reason: str
) -> dict[str, Callable[[], bool]]:
    now = timezone.now()

    def one_of(rows: Manager[Any]) -> Any:
        return _one_of(rows, subject)

    def disqualify(wanted: bool) -> bool:
        entrant = one_of(found.entrants)
        return judging.set_disqualified(actor, entrant, reason, now, disqualified=wanted)

    def void(replace: bool) -> bool:
        return judging.void_round(actor, one_of(found.rounds), reason, now, replace=replace)

    return {
        "disqualify": lambda: disqualify(True),
        "restore": lambda: disqualify(False),
        "close": lambda: judging.close_round(actor, one_of(found.rounds), reason, now),
        "void": lambda: void(False),
        "replace": lambda: void(True),
        "open-final": lambda: finishing.open_final(actor, found, now),
        "start-final": lambda: finishing.start_final(actor, found, now),
        "confirm": lambda: finishing.confirm(actor, found, now),
        "reopen": lambda: finishing.reopen(actor, found, reason),
        "cancel": lambda: finishing.cancel(actor, found, reason, now),
    }


def _unknown() -> bool:
    raise Http404
