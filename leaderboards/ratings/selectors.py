"""The ladder, and a player's record at racing."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from core.bulk_work import in_pages
from core.expressions import looked_up
from games.races.models import Race, Racer
from games.races.selectors.history import HeadToHead, head_to_head, shown_games
from leaderboards.ratings.models import RACES_TO_BE_RANKED, Rating, RatingChange

RANKED_SHOWN, PROVISIONAL_SHOWN = 100, 20
CHANGES_SHOWN, RACES_SHOWN = 60, 10


class Rung(NamedTuple):
    # None while the rating is provisional.
    rank: int | None
    rating: Rating


@dataclass(frozen=True)
class Ladder:
    ranked: list[Rung]
    provisional: list[Rung]
    me: Rung | None


class PastRace(NamedTuple):
    racer: Racer
    change: RatingChange | None
    # A race's address is its invitation, so only those who were in it get a link.
    viewer_raced: bool


@dataclass(frozen=True)
class RacingRecord:
    rung: Rung | None
    # Oldest first.
    history: list[RatingChange]
    recent: list[PastRace]
    # The player's against the viewer, if they have met.
    head_to_head: HeadToHead | None


def _ratings() -> QuerySet[Rating]:
    ratings = Rating.objects.filter(player__is_active=True).select_related("player")
    return ratings.order_by("-points", "player")


def ladder(viewer: Player | None) -> Ladder:
    top = list(_ratings().filter(races__gte=RACES_TO_BE_RANKED)[:RANKED_SHOWN])
    points = [rating.points for rating in top]
    new = _ratings().filter(races__gt=0, races__lt=RACES_TO_BE_RANKED)[:PROVISIONAL_SHOWN]
    return Ladder(
        ranked=[Rung(1 + points.index(rating.points), rating) for rating in top],
        provisional=[Rung(None, rating) for rating in new],
        me=rung_of(viewer),
    )


def rung_of(player: Player | None) -> Rung | None:
    rating = _ratings().filter(player=player, races__gt=0).first()
    if rating is None or rating.is_provisional:
        return Rung(None, rating) if rating else None
    ahead = _ratings().filter(races__gte=RACES_TO_BE_RANKED, points__gt=rating.points)
    return Rung(1 + ahead.count(), rating)


def changes_in(race: Race) -> QuerySet[RatingChange]:
    changes = race.rating_changes.alias(is_active=looked_up(Player, "player", "is_active"))
    changes = changes.filter(is_active=True).exclude(rank=None)
    return changes.prefetch_related("player__rating").order_by("rank", "player")


def racing_record(player: Player, viewer: Player | None) -> RacingRecord:
    changes = player.rating_changes.filter(counted=True).order_by("-at", "-pk")[:CHANGES_SHOWN]
    met = head_to_head(player, viewer) if viewer and viewer != player else None
    return RacingRecord(
        rung_of(player),
        history=list(changes)[::-1],
        recent=recent_races(player, viewer),
        head_to_head=met if met and any(met) else None,
    )


def recent_races(player: Player | None, viewer: Player | None) -> list[PastRace]:
    games = list(shown_games(player, viewer).select_related("race", "session")[:RACES_SHOWN])
    races = [game.race_id for game in games]
    changes = {
        c.race_id: c
        for c in RatingChange.objects.filter(race__in=races, player=player).exclude(rank=None)
    }
    shared = set(Racer.objects.filter(race__in=races, player=viewer).values_list("race", flat=True))
    return [PastRace(game, changes.get(game.race_id), game.race_id in shared) for game in games]


def exported_rating(player: Player) -> dict[str, Any]:
    changes = player.rating_changes.exclude(rank=None).order_by("at")
    return {
        "now": Rating.objects.filter(player=player)
        .values("points", "races", "mu", "sigma")
        .first(),
        "changes": in_pages(changes.values("race", "at", "rank", "counted", "before", "after")),
    }
