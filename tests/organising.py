"""What an organiser does, through the pages and commands."""

import json
from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit

from django.core.management import call_command
from django.utils.html import strip_tags

from accounts.community.models import Site
from leaderboards.tournaments.models import Tournament
from leaderboards.tournaments.tasks import tend_tournaments
from tests.pages import text_of
from tests.racing import Room


def tens(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue().strip()


def invitation(*options):
    return urlsplit(tens("invite", *options)).path


def set_site(organiser, operation, **fields):
    return organiser.do(Site(pk=1), operation, **fields)


def plan(clock, **changes):
    minute = clock.now.replace(second=0, microsecond=0, tzinfo=None)
    usual = {"name": "Cup", "variants": ["tens"], "rounds": 2, "rounds_counted": 2}
    times = {"starts_at": minute, "ends_at": minute + timedelta(hours=1)}
    return usual | times | {"in_turn": False, "tie_break": "time", "finalists": 0} | changes


class Cup:
    def __init__(self, clock, organiser, **changes):
        self.clock, self.organiser = clock, organiser
        response = organiser.submit("/tournaments/new/", **plan(clock, **changes))
        assert response.status_code == 302, response.context["form"].errors
        self.url = response.url
        self.id = self.url.split("/")[2]

    @property
    def stored(self):
        return Tournament.objects.get(pk=self.id)

    def round(self, number):
        return self.stored.rounds.get(number=number, void_reason="")

    def start(self, caller, number):
        response = caller.post(f"rounds/{self.round(number).id}/start/")
        caller.session = response.json()
        return response

    def play(self, number, **seconds):
        """Each keyword is a caller's name, with the seconds that they take to win."""
        for name, taken in seconds.items():
            caller = self.callers[name]
            assert self.start(caller, number).status_code == 201, caller.session
            Room(self.clock, {"id": None}).finish(caller, apart=taken)
        return self

    def among(self, *callers):
        self.callers = {caller.player.username: caller for caller in callers}
        return self

    def end_rounds(self):
        self.clock.advance(minutes=75)
        tend_tournaments()
        return self

    def decide(self, action, subject="", by=None):
        """Returns the page that follows."""
        caller = by or self.organiser
        fields = {"action": action, "subject": subject, "reason": "A good reason"}
        response = caller.submit(f"{self.url}decide/", **fields)
        assert response.status_code == 302, text_of(response.text)
        return caller.client.get(response.url).text

    def entrant(self, name):
        return self.stored.entrants.get(player__username=name).pk

    def scene(self, caller):
        """What its big screen is told."""
        return json.loads(strip_tags(caller.page(f"{self.url}screen/?live=1")))

    def standings(self):
        rows = self.organiser.get(f"tournaments/{self.id}/").json()["results"]
        return [(row["place"], row["player"], row["points"]) for row in rows]
