"""Every change to a race but a move is made under its row's lock, and then announced."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet

from games.races import news
from games.races.errors import NoSuchRace
from games.races.models import Race
from games.races.selectors import races
from games.races.standings import Standings


def lock(race_id: UUID) -> Race:
    if race := Race.objects.select_for_update(no_key=True).filter(pk=race_id).first():
        return race
    raise NoSuchRace


@contextmanager
def locked(race_id: UUID, now: datetime) -> Iterator[Standings]:
    with transaction.atomic():
        yield races.standings(lock(race_id), now)


def note_change(race: Race, **fields: object) -> None:
    """Stores the fields, and has the race's streams told after the commit."""
    for name, value in fields.items():
        setattr(race, name, value)
    race.revision += 1
    race.save(update_fields=["revision", *fields])
    news.announce(race.id)


def note_outside_change(shown_in: QuerySet[Race]) -> None:
    """Has the races' streams read them again, for something that their rows do not hold."""
    for race_id in sorted(shown_in.values_list("pk", flat=True)):
        Race.objects.filter(pk=race_id).update(revision=F("revision") + 1)
        news.announce(race_id)
