"""Who may see a race: anyone with its link, but a final only those whom its holder names."""

from collections.abc import Callable
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from games.races.errors import PrivateRace
from games.races.models import Kind, Race, Racer
from games.races.selectors import races
from games.races.standings import Standings

# Whoever holds finals adds a function that gives the ids of those that a viewer may see.
FINALS_OPEN_TO: list[Callable[[Player | None], QuerySet[Any, Any]]] = []


def find_for(viewer: Player | None, race_id: UUID, now: datetime) -> Standings:
    """For whatever leaves the server."""
    standings = races.find(race_id, now)
    if standings.race.kind != Kind.FINAL or standings.seat_of(viewer.pk if viewer else None):
        return standings
    if Race.objects.filter(open_to(viewer, race="pk"), pk=race_id).exists():
        return standings
    raise PrivateRace


def open_to(viewer: Player | None, *, race: str) -> Q:
    """Of the rows whose field `race` names a final: those that the viewer may see."""
    raced = Exists(Racer.objects.filter(race=OuterRef(race), player=viewer))
    named = (Q(**{f"{race}__in": finals(viewer)}) for finals in FINALS_OPEN_TO)
    return Q(raced, *named, _connector=Q.OR)
