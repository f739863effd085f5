from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern
from django.utils import timezone
from django.utils.formats import localize
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.admin.operations import (
    Operation,
    OperationsAdmin,
    ReadOnlyAdmin,
    ReasonForm,
    with_now,
)
from games import days
from games.engine.position import deal
from games.engine.solver import solve
from games.models import Challenge
from games.months import month_of_challenges
from games.selectors.challenges import has_seen
from games.services import editing

EDIT = "games.edit_challenge"
UNRANKED = _("Unless you have finished your own attempt, you will play this challenge unranked.")


class RerollForm(ReasonForm):
    level = forms.TypedChoiceField(label=_("Difficulty"), choices=Challenge.Difficulty, coerce=int)
    # Names the deal that the form was opened on, so that sending it twice rolls once.
    replaces = forms.CharField(required=False, widget=forms.HiddenInput)
    field_order = ["level"]


class SeedForm(ReasonForm):
    seed = forms.CharField(
        max_length=400, widget=forms.Textarea({"rows": 2}), help_text=_("64 hex digits.")
    )
    field_order = ["seed"]


class TitleForm(forms.Form):
    title = forms.CharField(max_length=60, required=False, help_text=_("Leave it empty for none."))


class VoidForm(forms.Form):
    reason = forms.CharField(max_length=200, help_text=_("Players see this."))


def _deal_can_change(challenge: Challenge) -> bool:
    return editing.can_change_deal(challenge, timezone.now())


@admin.register(Challenge)
class ChallengeAdmin(ReadOnlyAdmin[Challenge], OperationsAdmin[Challenge]):
    """An unsettled deal stays hidden until an editor asks for it: staff play the daily too."""

    list_display = ("date", "variant", "title", "difficulty", "state")
    list_filter = ("variant", "difficulty")
    date_hierarchy = "date"
    ordering = ("-date", "variant")
    fields = (*list_display, "void_reason", "opens", "closes", "commitment")
    change_form_template = "admin/games/challenge.html"
    change_list_template = "admin/games/challenges.html"
    operations = (
        Operation(
            "preview",
            _("Preview the deal"),
            format_lazy("{} {}", _("Shows the cards, the seed and a solution."), UNRANKED),
            EDIT,
            with_now(editing.look_at_deal),
            form=forms.Form,
            reveals="seed",
        ),
        Operation(
            "reroll",
            _("Re-roll"),
            format_lazy("{} {}", _("Replaces the deal with another winnable one."), UNRANKED),
            EDIT,
            with_now(editing.reroll),
            applies=_deal_can_change,
            form=RerollForm,
            initial=lambda old: {"level": old.difficulty, "replaces": old.commitment},
            refusal=editing.DEAL_IS_FIXED,
        ),
        Operation(
            "seed",
            _("Paste a seed"),
            format_lazy(
                "{} {}",
                _("Replaces the deal. Its difficulty becomes that of the new seed."),
                UNRANKED,
            ),
            EDIT,
            with_now(editing.paste_seed),
            applies=_deal_can_change,
            form=SeedForm,
            refusal=editing.DEAL_IS_FIXED,
        ),
        Operation(
            "title",
            _("Give the day a title"),
            _("Players see it on every variant that day."),
            EDIT,
            editing.set_title,
            form=TitleForm,
            initial=lambda challenge: {"title": challenge.title},
        ),
        Operation(
            "void",
            _("Void"),
            _(
                "Voids only {record}, not the other variants of that day. It can still be played,"
                " but gives no points and breaks no streak. This cannot be undone."
            ),
            EDIT,
            editing.void,
            applies=lambda challenge: not challenge.void_reason,
            form=VoidForm,
        ),
    )

    def get_urls(self) -> list[URLPattern]:
        return [self.route("calendar/", self.calendar_view, "calendar"), *super().get_urls()]

    def calendar_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        today = days.day_at(timezone.now())
        context = {
            "month": month_of_challenges(request, Challenge.objects.all(), today),
            "today": today,
        }
        return render(
            request,
            "admin/games/calendar.html",
            self.page_context(request, gettext("Calendar")) | context,
        )

    def details(self, request: Any, record: Challenge) -> dict[str, Any]:
        may_see = request.user.has_perm(EDIT) and has_seen(request.user, record)
        if not (may_see or record.settled_at):
            return {}
        start = deal(record.rules, record.deck)
        return {"position": start, "seed": record.seed, "solution": solve(start).moves}

    @admin.display(description=_("State"))
    def state(self, challenge: Challenge) -> str:
        now = timezone.now()
        if challenge.void_reason or not challenge.offered:
            return gettext("Void") if challenge.offered else gettext("Switched off")
        if challenge.settled_at:
            return gettext("Settled")
        if now < challenge.opens_at:
            return gettext("Prepared")
        return gettext("Open") if now < challenge.closes_at else gettext("Closing")

    @admin.display(description=_("Opens"))
    def opens(self, challenge: Challenge) -> str:
        return localize(timezone.localtime(challenge.opens_at))

    @admin.display(description=_("Closes"))
    def closes(self, challenge: Challenge) -> str:
        return localize(timezone.localtime(challenge.closes_at))
