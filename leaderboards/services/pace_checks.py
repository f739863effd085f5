"""Which dailies are screened outside a finishing move, since there are too many to do them all."""

from datetime import datetime

from django.db.models import Exists, F, OuterRef

from core import bulk_work
from core.expressions import Milliseconds
from games import days
from games.fair_play import signs
from games.fair_play.services import screening
from games.models import Action, Challenge
from leaderboards.models import Entry, PaceCheck
from leaderboards.selectors.counting import listed_entries

# The slow signs replay several games, so only the results that matter most are looked at for them.
TOP_CHECKED = 20


def check_leaders(now: datetime) -> None:
    today = days.day_at(now)
    for challenge in Challenge.objects.filter(date__range=(today - days.ONE_DAY, today)):
        top = list(listed_entries(challenge).values_list("pk", flat=True)[:TOP_CHECKED])
        unchecked = Entry.objects.filter(pk__in=top, won=True, pace_check=None)
        bulk_work.each_apart(unchecked.select_related("session"), _check)


def _check(entry: Entry) -> None:
    found = screening.slow_signs(entry.session)
    with bulk_work.step():
        if PaceCheck.objects.get_or_create(entry=entry)[1]:
            screening.note(entry.session, found)


def screen_timed_out(challenge: Challenge) -> None:
    """For the games that settling has ended, before they are entered."""
    # Only a game whose last action came early can be too fast, so few logs are read.
    at_ms = Milliseconds(F("at") - OuterRef("started_at")) - F("given_back_ms")
    early = Action.objects.alias(ms=at_ms).filter(
        session=OuterRef("pk"),
        number=OuterRef("version"),
        ms__lt=OuterRef("version") * signs.FASTEST_AVERAGE_MS,
    )
    for game in challenge.sessions.filter(
        Exists(early),
        finished_at__gte=challenge.deadline,
        version__gte=signs.FEWEST_MOVES,
        entry=None,
    ):
        found = screening.quick_signs(screening.log_to_screen(game))
        with bulk_work.step():
            screening.note(game, found)
