from datetime import date
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity import current_player
from frontend.span import Span
from frontend.views.boards import challenge_of
from games import days
from games.engine.variants import HEADLINE, Variant
from leaderboards.models import League
from leaderboards.periods import Period
from leaderboards.selectors import leagues as reads
from leaderboards.services import leagues as writes

ACCEPTED = "accepted_invitation"


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ("name",)
        labels = {"name": "Name of the new league"}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def leagues(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    form = LeagueForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect("league", writes.create(player, form.cleaned_data["name"]).id)
    return render(request, "leagues/list.html", {"leagues": reads.leagues_of(player), "form": form})


@require_safe
@never_cache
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
    if period is not Period.DAY:
        context["table"] = reads.league_table(found, variant, period, day, player)
    elif challenge := challenge_of(span):
        context["board"] = reads.league_board(found, challenge, player)
    if found.invitation:
        context["link"] = request.build_absolute_uri(reverse("invitation", args=[found.invitation]))
    return render(request, "leagues/league.html", context)


@require_POST
def manage(request: HttpRequest, id: UUID) -> HttpResponse:
    player = current_player(request)
    found, name = reads.league_of(player, id), request.POST.get("player", "")
    match request.POST.get("action"):
        case "renew" | "revoke" as action:
            writes.set_invitation(found, player, inviting=action == "renew")
            messages.success(request, "The old link no longer works.")
        case "hand-over":
            writes.hand_over(found, player, name)
            messages.success(request, f"{name} now runs the league.")
        case "remove":
            writes.remove(found, player, name)
            messages.success(request, f"{name} was removed. Renew the link to keep them out.")
        case "leave":
            writes.remove(found, player, str(player))
            messages.success(request, f"You have left {found}.")
            return redirect("leagues")
        case _:
            raise Http404
    return redirect("league", id)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = reads.league_inviting(secret)
    accepted = request.method == "POST"
    if request.user.is_authenticated:
        # Someone who accepted and then signed up is not asked twice.
        if accepted or request.session.pop(ACCEPTED, None) == secret:
            writes.join(request.user, secret)
        if reads.leagues_of(request.user).filter(pk=found.pk).exists():
            return redirect("league", found.id)
    elif accepted:
        request.session[ACCEPTED] = secret
        door = reverse("account_login" if "log-in" in request.POST else "account_signup")
        return redirect(f"{door}?{urlencode({'next': request.path})}")
    context = {"league": found, "count": reads.members(found).count()}
    return render(request, "leagues/invitation.html", context)
