"""Who may see a race: anyone with its link, but a final only those whom its holder names."""

from collections.abc import Callable
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from core.reads_by_id import Ids, ReadById
from games.races.errors import PrivateRace
from games.races.models import Kind, Race, Racer
from games.races.selectors import races
from games.races.standings import Standings

# Whoever holds finals adds a function that gives the ids of those that a viewer may see.
FINALS_OPEN_TO: list[Callable[[Player | None], QuerySet[Any, Any]]] = []


def find_for(viewer: Player | None, race_id: UUID, now: datetime) -> Standings:
    """For whatever leaves the server."""
    standings = races.find(race_id, now)
    if standings.race.kind == Kind.FINAL and not standings.seat_of(viewer.pk if viewer else None):
        require_open_to(viewer, race_id)
    return standings


def require_open_to(viewer: Player | None, race_id: UUID) -> None:
    """Before any act on a race, since a refusal of the act would say that the race is there."""
    is_final = any(kind == Kind.FINAL for (kind,) in _kinds([race_id]))
    if is_final and not Race.objects.filter(open_to(viewer, race="pk"), pk=race_id).exists():
        raise PrivateRace


@ReadById
def _kinds(ids: Ids) -> QuerySet[Race, Any]:
    return Race.objects.filter(pk__in=ids).values_list("kind")


def open_to(viewer: Player | None, *, race: str) -> Q:
    """Of the rows whose field `race` names a final: those that the viewer may see."""
    raced = Exists(Racer.objects.filter(race=OuterRef(race), player=viewer))
    named = (Q(**{f"{race}__in": finals(viewer)}) for finals in FINALS_OPEN_TO)
    return Q(raced, *named, _connector=Q.OR)
