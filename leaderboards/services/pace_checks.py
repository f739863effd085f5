"""Looking at the top of each board for a bot that paces itself. It marks, and never holds."""

from datetime import datetime

from django.db.models import TextField, Value
from django.db.models.functions import Concat, Trim

from core import bulk_work
from games import days, pacing
from games.models import Challenge
from leaderboards.models import Entry, PaceCheck, Verdict
from leaderboards.selectors.counting import listed_entries

# Each check replays several games, so only the results that matter most get one.
TOP_CHECKED = 20


def check_leaders(now: datetime) -> None:
    today = days.day_at(now)
    for challenge in Challenge.objects.filter(date__range=(today - days.ONE_DAY, today)):
        top = list(listed_entries(challenge).values_list("pk", flat=True)[:TOP_CHECKED])
        unchecked = Entry.objects.filter(pk__in=top, won=True, pace_check=None)
        bulk_work.each_apart(unchecked.select_related("session"), _check)


def _check(entry: Entry) -> None:
    shows = pacing.is_timer_paced(entry.session)
    with bulk_work.step():
        if PaceCheck.objects.get_or_create(entry=entry)[1] and shows:
            signs = Trim(Concat("signs", Value(f" {pacing.TIMER_PACED}"), output_field=TextField()))
            undecided = Entry.objects.filter(pk=entry.pk, verdict=Verdict.NONE)
            undecided.update(needs_review=True, signs=signs)
