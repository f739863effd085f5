"""A player's past races."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, OuterRef, QuerySet, Subquery

from accounts.models import Player
from core.bulk_work import in_pages
from games.models import GameSession
from games.races import aliases
from games.races.models import Racer, Role


class HeadToHead(NamedTuple):
    ahead: int
    behind: int


def placed_games(player: Player | None) -> QuerySet[Racer]:
    """In races that had a rival and were not cancelled, newest first."""
    games = Racer.objects.filter(player=player, role=Role.RACING, place__isnull=False)
    return games.filter(race__cancelled_at=None, race__field_size__gt=1).order_by("-id")


def head_to_head(player: Player, rival: Player) -> HeadToHead:
    theirs = Racer.objects.filter(race=OuterRef("race"), player=rival, role=Role.RACING)
    met = placed_games(player).alias(their_place=Subquery(theirs.values("place")))
    return HeadToHead(
        ahead=met.filter(place__lt=F("their_place")).count(),
        behind=met.filter(place__gt=F("their_place")).count(),
    )


def racer_in(session_id: UUID) -> QuerySet[Racer]:
    """The seat that a game was played from, and not one where it is a recording."""
    return Racer.objects.filter(session=session_id).exclude(role=Role.RECORDING)


def replayable_race_game(session_id: UUID) -> GameSession | None:
    over = racer_in(session_id).filter(race__settled_at__isnull=False, player__is_active=True)
    racer = over.select_related("session").first()
    return racer.session if racer else None


def review_queue() -> QuerySet[Racer]:
    return Racer.objects.filter(needs_review=True, player__is_active=True, race__cancelled_at=None)


def each_exported_seat(player: Player) -> Iterator[dict[str, Any]]:
    """No seed is among them. The moves are in the export's games."""
    rows = player.seats.order_by("pk").values(
        *("race", "role", "alias", "joined_at", "seen_at", "place", "verdict", "signs"),
        game=F("session"),
        kind=F("race__kind"),
        variant=F("race__variant"),
    )
    return ({**row, "alias": aliases.name_of(row["alias"])} for row in in_pages(rows))


def exported_reports(player: Player) -> list[Any]:
    return list(player.racer_reports.values("at", "reason", race=F("racer__race")))
