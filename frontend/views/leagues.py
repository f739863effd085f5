from datetime import date
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity import current_player
from accounts.models import Player
from core.errors import Refusal
from core.formats import isolated
from core.watching import fingerprint_of
from frontend.chosen_game import remembers_game
from frontend.live import render_live
from frontend.span import Span
from frontend.views.boards import challenge_of
from games import days
from games.engine.variants import HEADLINE, Variant
from leaderboards.errors import LeagueRefusal
from leaderboards.models import League
from leaderboards.periods import Period
from leaderboards.selectors import leagues as reads
from leaderboards.selectors.players import account_typed_as
from leaderboards.selectors.provisional import provisional_table
from leaderboards.selectors.rivalries import past_champions, rivalries
from leaderboards.services import leagues as writes
from leaderboards.services.league_races import race_league

TOURNAMENTS_SHOWN = 5
ACCEPTED = "accepted_invitation"


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ("name",)
        labels = {"name": gettext_lazy("Name of the new league")}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def leagues(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    form = LeagueForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect("league", writes.create(player, form.cleaned_data["name"]).id)
        except LeagueRefusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "leagues/list.html", {"leagues": reads.leagues_of(player), "form": form})


@require_safe
@never_cache
@login_required
@remembers_game
def league(
    request: HttpRequest,
    id: UUID,
    period: Period = Period.DAY,
    day: date | None = None,
    variant: Variant = HEADLINE,
) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    found, day = reads.league_of(player, id), day or days.day_at(now)
    span = Span(period, day, variant, lambda *where: reverse("league", args=[id, *where]), now)
    context: dict[str, Any] = {"league": found, "span": span, "members": reads.members(found)}
    names = [member.username for member in context["members"]]
    context["tournaments"] = list(found.tournaments.order_by("-starts_at")[:TOURNAMENTS_SHOWN])
    titles = [(tournament.pk, tournament.name) for tournament in context["tournaments"]]
    context["fingerprint"] = fingerprint_of(names, found.owner_id, found.invitation, titles)
    if so_far := provisional_table(variant, period, day, player, league=found):
        context |= {"table": so_far, "pending": so_far.pending}
    elif period is not Period.DAY:
        context["table"] = reads.league_table(found, variant, period, day, player)
    elif challenge := challenge_of(span):
        context |= {"challenge": challenge, "board": reads.league_board(found, challenge, player)}
        if not context["board"].me:
            context["unranked"] = challenge.entries.filter(player=player, superseded=False).first()
    if found.invitation:
        context["link"] = request.build_absolute_uri(reverse("invitation", args=[found.invitation]))
    context["room"] = reads.waiting_room(found, player, now)
    if player and "live" not in request.GET:
        named = account_typed_as(request.GET["member"]) if request.GET.get("member") else None
        subject = named if named and named in context["members"] else player
        context |= {
            "champions": past_champions(found, variant),
            "subject": subject,
            "rivalries": rivalries(found, subject, variant, days.day_at(now)),
        }
    return render_live(request, "leagues/league.html", "leagues/live.html", context)


@require_POST
def race(request: HttpRequest, id: UUID, variant: Variant) -> HttpResponse:
    player = current_player(request)
    found = reads.league_of(player, id)
    assert player
    return redirect("race", race_league(player, found, variant, timezone.now()).id)


@require_POST
def manage(request: HttpRequest, id: UUID) -> HttpResponse:
    player = current_player(request)
    if player and request.POST.get("action") == "leave":
        writes.leave_if_member(id, player)
        messages.success(request, _("You have left the league."))
        return redirect("leagues")
    found = reads.league_of(player, id)
    try:
        messages.success(request, _act_as_owner(found, player, request.POST))
    except Refusal as refusal:
        # The page was out of date: it has been handed over, or the member has left.
        messages.error(request, str(refusal))
    return redirect("league", id)


def _act_as_owner(league: League, player: Player | None, fields: QueryDict) -> str:
    """Returns a sentence on how things now stand."""
    name = fields.get("player", "")
    match fields.get("action"):
        case "renew":
            writes.set_invitation(league, player, inviting=True, replaces=fields.get("replaces"))
            return _("There is a new link. Older ones no longer work.")
        case "revoke":
            writes.set_invitation(league, player, inviting=False)
            return _("The old link no longer works.")
        case "hand-over":
            owner = writes.hand_over(league, player, name).owner
            return _("%(name)s now runs the league.") % {"name": isolated(owner)}
        case "remove":
            named = {"name": isolated(name)}
            if not writes.remove(league, player, name):
                return _("%(name)s is not in the league, so nobody was removed.") % named
            return _("%(name)s was removed. Renew the link to keep them out.") % named
    raise Http404


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = reads.league_inviting(secret)
    accepted = request.method == "POST"
    if request.user.is_authenticated:
        # Someone who accepted and then signed up is not asked twice.
        if accepted or request.session.pop(ACCEPTED, None) == secret:
            try:
                writes.join(request.user, secret)
            except LeagueRefusal as refusal:
                messages.error(request, str(refusal))
        if reads.leagues_of(request.user).filter(pk=found.pk).exists():
            return redirect("league", found.id)
    elif accepted:
        request.session[ACCEPTED] = secret
        form_url = reverse("account_login" if "log-in" in request.POST else "account_signup")
        return redirect(f"{form_url}?{urlencode({'next': request.path})}")
    context = {"league": found, "count": reads.members(found).count()}
    return render(request, "leagues/invitation.html", context)
