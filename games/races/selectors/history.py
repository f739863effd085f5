"""A player's past races."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from accounts.models import Player
from core.bulk_work import in_pages
from games.models import Verdict
from games.races.models import Kind, Racer, Role
from games.races.selectors import audience


class HeadToHead(NamedTuple):
    ahead: int
    behind: int


def placed_games(player: Player | None) -> QuerySet[Racer]:
    """In races that had a rival and were not cancelled, newest first."""
    games = Racer.objects.filter(player=player, role=Role.RACING, place__isnull=False)
    return games.filter(race__cancelled_at=None, race__field_size__gt=1).order_by("-id")


def shown_games(player: Player | None, viewer: Player | None) -> QuerySet[Racer]:
    """Those of placed_games that the viewer may know of."""
    is_open = ~Q(race__kind=Kind.FINAL) | audience.open_to(viewer, race="race")
    return placed_games(player).filter(is_open)


def head_to_head(player: Player, rival: Player) -> HeadToHead:
    theirs = Racer.objects.filter(race=OuterRef("race"), player=rival, role=Role.RACING)
    met = placed_games(player).alias(their_place=Subquery(theirs.values("place")))
    return HeadToHead(
        ahead=met.filter(place__lt=F("their_place")).count(),
        behind=met.filter(place__gt=F("their_place")).count(),
    )


def each_exported_seat(player: Player) -> Iterator[dict[str, Any]]:
    """No seed is among them. The moves are in the export's games."""
    rows = player.seats.order_by("pk").values(
        *("race", "role", "alias", "joined_at", "seen_at", "place"),
        verdict=Coalesce("session__verdict", Value(Verdict.NONE)),
        signs=F("session__review__signs"),
        game=F("session"),
        kind=F("race__kind"),
        variant=F("race__variant"),
    )
    return (row | {"signs": row["signs"] or []} for row in in_pages(rows))
