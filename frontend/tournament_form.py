"""The one form that makes a tournament."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from core.validators import validate_one_line
from games import teams
from games.engine.variants import HEADLINE, VARIANTS
from games.models import variant_choices
from games.races.models import MOST_RACERS
from leaderboards.models import League
from leaderboards.tournaments.models import MOST_ROUNDS, TieBreak
from leaderboards.tournaments.selectors.tournaments import runs_any
from leaderboards.tournaments.services.planning import Plan

SHORTEST_ROUND = timedelta(minutes=5)
LONGEST = timedelta(days=62)
FURTHEST_AHEAD = timedelta(days=366)
READY_FORMS: dict[str, dict[str, Any]] = {
    "lunch": {
        "name": gettext_lazy("Lunch break"),
        "length": timedelta(minutes=30),
        "rounds": 3,
        "rounds_counted": 2,
        "in_turn": False,
        "finalists": 4,
    },
    "week": {
        "name": gettext_lazy("One week"),
        "length": timedelta(days=7),
        "rounds": 7,
        "rounds_counted": 5,
        "in_turn": True,
        "finalists": 0,
    },
}


def _moment(label: StrOrPromise) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, widget=widget)


def _finals() -> list[tuple[int, str]]:
    sizes = [
        (n, ngettext("The best %(count)d", "The best %(count)d", n) % {"count": n})
        for n in range(2, MOST_RACERS + 1)
    ]
    return [(0, pgettext("no final", "None")), *sizes]


class TournamentForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("of a tournament", "Name"),
        max_length=60,
        validators=[validate_one_line],
    )
    starts_at = _moment(pgettext_lazy("when a tournament begins", "Starts"))
    ends_at = _moment(gettext_lazy("The last round closes"))
    # The page's script fills in the reader's. Without it, times are in the site's zone.
    zone = forms.CharField(required=False, max_length=60, widget=forms.HiddenInput)
    variants = forms.MultipleChoiceField(
        label=gettext_lazy("Games"),
        choices=variant_choices,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy("The rounds take them in turn."),
    )
    rounds = forms.IntegerField(
        label=pgettext_lazy("how many", "Rounds"), min_value=1, max_value=MOST_ROUNDS
    )
    rounds_counted = forms.IntegerField(
        label=gettext_lazy("Rounds that count"),
        min_value=1,
        help_text=gettext_lazy("Each player’s best ones."),
    )
    in_turn = forms.TypedChoiceField(
        label=gettext_lazy("When rounds are open"),
        choices=[(False, gettext_lazy("All at once")), (True, gettext_lazy("One after another"))],
        coerce=lambda text: text == "True",
    )
    league = forms.ModelChoiceField(League.objects.none(), label=gettext_lazy("Who may enter"))
    tie_break = forms.ChoiceField(label=gettext_lazy("Tie-break"), choices=TieBreak)
    finalists = forms.TypedChoiceField(
        label=gettext_lazy("Live final"), choices=_finals, coerce=int
    )
    prize = forms.CharField(label=gettext_lazy("Prize (optional)"), required=False, max_length=200)
    teams = forms.CharField(
        label=gettext_lazy("Teams (optional)"),
        required=False,
        max_length=1000,
        help_text=gettext_lazy("2 to 12 names, with commas between them."),
    )
    picks_teams = forms.TypedChoiceField(
        label=gettext_lazy("If there are teams"),
        required=False,
        choices=[
            (True, gettext_lazy("Players pick their own")),
            (False, gettext_lazy("Players are dealt into them")),
        ],
        coerce=lambda text: text == "True",
    )

    def __init__(self, organiser: Player, data: Any, ready_form: str, league_id: str) -> None:
        super().__init__(data, initial=_initial(ready_form))
        field: Any = self.fields["league"]
        # Staff are not shown the names of leagues that they are not in.
        mine = organiser.owned_leagues.all()
        if runs_any(organiser):
            mine = League.objects.filter(memberships__player=organiser)
        field.empty_label = _("Everyone") if runs_any(organiser) else None
        field.queryset, field.required = mine.order_by("name"), not runs_any(organiser)
        self.initial["league"] = league_id or (mine.first() if field.required else None)

    def full_clean(self) -> None:
        zone = timezone.get_default_timezone()
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            zone = ZoneInfo(self.data.get("zone", ""))
        with timezone.override(zone):
            super().full_clean()

    def clean_teams(self) -> list[str]:
        return teams.tidy_names([self.cleaned_data["teams"]])

    def clean(self) -> None:
        if self.errors:
            return None
        data, now = self.cleaned_data, timezone.now()
        starts_at, ends_at = data["starts_at"], data["ends_at"]
        if starts_at >= now + FURTHEST_AHEAD:
            return self.add_error("starts_at", _("It has to start within a year from now."))
        if starts_at <= now - LONGEST:
            return self.add_error("starts_at", _("That start is more than two months ago."))
        if ends_at <= starts_at:
            return self.add_error("ends_at", _("It has to end after it starts."))
        if ends_at <= now:
            return self.add_error("ends_at", _("It has to end in the future."))
        if ends_at > starts_at + LONGEST:
            return self.add_error("ends_at", _("It may last two months at most."))
        if data["rounds_counted"] > data["rounds"]:
            self.add_error("rounds_counted", _("That is more than there are rounds."))
        opens_at, closes_at = self.plan().times_of(1) if not self.errors else (now, now + LONGEST)
        if closes_at - opens_at < SHORTEST_ROUND:
            self.add_error("ends_at", _("Each round has to be open for five minutes at least."))
        elif closes_at <= now:
            self.add_error("starts_at", _("The first round would be over already."))
        return None

    def plan(self) -> Plan:
        data = {name: value for name, value in self.cleaned_data.items() if name != "zone"}
        data["variants"] = [VARIANTS[id_] for id_ in data["variants"]]
        return Plan(**data)


def _initial(ready_form: str) -> dict[str, Any]:
    ready = READY_FORMS.get(ready_form, READY_FORMS["lunch"])
    start = timezone.localtime(_next_quarter_hour(timezone.now()))
    times = {"starts_at": start, "ends_at": start + ready["length"]}
    return ready | times | {"variants": [HEADLINE.id], "tie_break": TieBreak.TIME}


def _next_quarter_hour(now: datetime) -> datetime:
    return now.replace(second=0, microsecond=0) + timedelta(minutes=15 - now.minute % 15)
