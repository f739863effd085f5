"""Opening a page changes no seat, rating or result, and Enter does nothing for good unasked."""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from games.models import GameSession
from games.races.models import Race, Racer
from games.races.tasks import tend_races
from leaderboards.ratings.models import Rating, RatingChange
from leaderboards.tournaments.models import Attempt, Entrant, Round, Sighting, Tournament
from leaderboards.tournaments.tasks import tend_tournaments
from tests import streams
from tests.callers import Caller
from tests.frontend import test_forms_sent_twice as walks
from tests.html_forms import Page
from tests.organising import Cup
from tests.pages import text_of
from tests.racing import Room
from tests.routes import PARAMETER, routes

pytestmark = [pytest.mark.storeless, pytest.mark.slow]

WATCHED = (Race, Racer, GameSession, Rating, RatingChange)
WATCHED += (Tournament, Round, Entrant, Attempt, Sighting)
# An open page is a sign that its player is there, which is news to the race's streams.
PRESENCE = {"seen_at", "revision"}


def everything_at_stake():
    return {
        model.__name__: [
            {name: value for name, value in row.items() if name not in PRESENCE}
            for row in model.objects.order_by("pk").values()
        ]
        for model in WATCHED
    }


def races_in_every_state(clock, ann, ben):
    Room.running(clock, ann, ben).finish(ann, ben).rematch(ben)
    clock.advance(hours=2)
    Room.running(clock, ann, ben, rated=True).finish(ann, ben).rematch(ben)
    Room.open(clock, ann, quick=True)
    Room.open(clock, ben, quick=True).begin(ann, ben).finish(ben, ann)
    Room.running(clock, ann, ben, rated=True).finish(ben).rematch(ben)
    challenge = Room.open(clock, ben, live=False)
    challenge.do(ben, "start")
    challenge.finish(ben)
    Room.open(clock, ben, quick=True)


def paths_to_everything(day):
    """Each route outside the admin, with every id that fits it."""
    ids = {"races": Race, "rounds": Round, "tournaments": Tournament}
    values = {"day": day, "variant": "tens", "period": "week", "name": "ann", "pattern": "37"}
    for route in dict.fromkeys(routes()):
        if route.startswith(("admin/", "accounts/", "api/schema/")):
            continue
        model = next((ids[word] for word in ids if f"{word}/<uuid" in route), None)
        games = GameSession.objects.filter(player__username="ann").order_by("-started_at")[:2]
        choices = (model.objects.all() if model else games) if "<uuid:id>" in route else [None]
        for each in choices:
            for way in ("room", "quick", "challenge") if ":way>" in route else [""]:
                known = values | {"id": each and each.pk, "way": way}
                yield "/" + PARAMETER.sub(lambda m, k=known: str(k.get(m[1] or m[2], 0)), route)


def test_no_page_or_reply_changes_a_seat_a_rating_or_a_result(daily, clock, settings):
    """Nobody here is due their cards, which `GET races/ID/` hands over by design."""
    settings.RATE_LIMITS = False
    ann, ben = Caller("ann", is_staff=True, is_superuser=True), Caller("ben")
    cup = Cup(clock, ann, rounds=1, rounds_counted=1, finalists=2).among(ann, ben)
    cup.play(1, ann=30, ben=40).end_rounds().decide("open-final")
    races_in_every_state(clock, ann, ben)
    Cup(clock, ann, name="Open").among(ben).play(1, ben=30)
    tend_races()
    tend_tournaments()

    before, answered = everything_at_stake(), 0
    paths = list(paths_to_everything(daily.date))
    paths += [f"{cup.url}decide/?action={a}&subject={cup.round(1).id}" for a in ("void", "cancel")]
    for caller, some in ((ann, paths), (Caller(), [p for p in paths if "races/" in p])):
        for path in some:
            reply = caller.client.get(path, follow=True)
            answered += reply.status_code == 200
            if reply.streaming:
                streams.text_of(reply)
    assert everything_at_stake() == before
    assert answered > 150


# Forms in whose fields Enter does what can be undone, or only adds. By view, and the default
# button's action if it has one. Any other form with a field has to be a confirmation.
HARMLESS = {
    *("account", "account_change_password", "account_email", "account_login", "account_signup"),
    *("account_reauthenticate", "account_reset_password", "account_reset_password_from_key"),
    *("mfa_authenticate", "mfa_reauthenticate", "frontend.views.repeated_steps.activate_app"),
    *("socialaccount_signup", "tokens", "leagues", "new-tournament", "report", "report-racer"),
    *("evidence", "decide-tournament disqualify", "decide-tournament restore"),
    *("decide-tournament reopen", "password-link", "account_set_password"),
}
# In the admin's lists. Django's own deleting names the records, and asks first.
HARMLESS_ACTIONS = {"", "delete_selected", "make_verified"}


class EnterWalk(walks.Walk):
    """Notes what Enter would run in each form, which is the form's first button."""

    def visit(self, caller, path, answers=None):
        response = caller.client.get(path, follow=True)
        if "text/html" not in response["Content-Type"]:
            return []
        here = response.redirect_chain[-1][0] if response.redirect_chain else path
        page = Page(here, response.text)
        with_fields = [form for form in page.forms if form.visible and form.buttons]
        for form in with_fields:
            view = resolve(urlsplit(form.action).path).view_name
            act = " ".join([view, *form.buttons[0].values()]).strip()
            self.sent.add(act)
            is_alone = len(with_fields) == len(form.buttons) == 1
            if not (is_harmless(act, response) or (is_alone and names_its_subject(response))):
                self.faults.append(f"{act} at {here}")
        return page.links


def is_harmless(act, response):
    if "_changelist" in act:
        choices = response.context["action_form"].fields["action"].choices
        return {name for name, _ in choices} <= HARMLESS_ACTIONS
    return act in HARMLESS or re.fullmatch(r"admin:\w+_(add|change)( Save)?", act)


def names_its_subject(response):
    """Whether the page's headings say which record the act is about, and ask to confirm it."""
    subject = response.context.get("subtitle") or response.context.get("tournament")
    headings = text_of(" ".join(re.findall(r"<h[12]>.*?</h[12]>", response.text, re.DOTALL)))
    asks = 'value="Confirm"' in response.text or "cannot be undone" in response.text
    return bool(subject) and str(subject) in headings and asks


def test_enter_runs_nothing_for_good_without_a_confirmation_by_name(daily, clock, settings):
    settings.RATE_LIMITS = False
    walk = EnterWalk()
    walks.walk_as_players(walk, clock)
    boss = Caller("boss", is_staff=True, is_superuser=True)
    walks.walk_as_organiser(walk, boss, clock)
    walks.walk_as_superuser(walk, boss, daily)
    assert not walk.faults, "\n".join(sorted(set(walk.faults)))
    assert {"decide-tournament void", "admin:races_race_operation"} <= walk.sent
