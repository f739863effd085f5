"""Reading races with their racers, many at a time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import Player
from core.prepared_sql import as_model
from core.reads_by_id import Ids, ReadById, ReadManyById
from games.models import Status
from games.races.errors import NoSuchRace
from games.races.models import UNSCREENED, Kind, Race, Racer, Role
from games.races.seats import LOOKUPS, Seat
from games.races.standings import Standings

# A player's open races are looked for among this many of their latest.
LATEST_SEATS = 300

Fingerprint = tuple[int, int]


def find(race_id: UUID, now: datetime) -> Standings:
    if found := find_many([race_id], now):
        return found[0]
    raise NoSuchRace


def find_many(race_ids: Collection[UUID], now: datetime) -> list[Standings]:
    """Those of them that exist."""
    return standings_of([as_model(Race, row) for row in _races(race_ids)], now)


@ReadById
def _races(ids: Ids) -> QuerySet[Race, Any]:
    return Race.objects.filter(pk__in=ids).values_list()


def _seats_query(race_ids: Ids) -> QuerySet[Racer, Any]:
    return Racer.objects.filter(race__in=race_ids).order_by("joined_at", "id").values_list(*LOOKUPS)


_seats, _many_seats = ReadById(_seats_query), ReadManyById(_seats_query)


def seats_in(races: Sequence[Race]) -> list[Seat]:
    read = _many_seats if any(race.kind == Kind.HOSTED for race in races) else _seats
    return list(map(Seat._make, read([race.id for race in races])))


def standings(race: Race, now: datetime) -> Standings:
    return standings_of([race], now)[0]


def standings_of(races: Sequence[Race], now: datetime) -> list[Standings]:
    rows = defaultdict(list)
    for seat in seats_in(races):
        rows[seat.race_id].append(seat)
    wins = _earlier_wins([race for race in races if race.number > 1 and race.kind != Kind.HOSTED])
    return [Standings(race, rows[race.id], now, wins[race.id]) for race in races]


def _earlier_wins(races: Sequence[Race]) -> defaultdict[UUID, Counter[int]]:
    by_race: defaultdict[UUID, Counter[int]] = defaultdict(Counter)
    if not races:
        return by_race
    winners = Racer.objects.filter(
        race__room__in={race.room for race in races},
        race__field_size__gt=1,
        race__cancelled_at=None,
        role=Role.RACING,
        place=1,
        session__status=Status.WON,
    )
    by_room = defaultdict(list)
    for room, number, player_id in winners.values_list("race__room", "race__number", "player"):
        by_room[room].append((number, player_id))
    for race in races:
        by_race[race.id].update(who for number, who in by_room[race.room] if number < race.number)
    return by_race


def fingerprints(race_ids: Collection[UUID]) -> dict[UUID, Fingerprint]:
    """One cheap query, whose answer for a race changes whenever the race does."""
    return {id_: (revision, moves or 0) for id_, revision, moves in _fingerprints(race_ids)}


@ReadById
def _fingerprints(race_ids: Ids) -> QuerySet[Race, Any]:
    races = Race.objects.filter(pk__in=race_ids).values_list("id", "revision")
    return races.annotate(moves=Sum("racers__session__version"))


def fingerprint_of(standings: Standings) -> Fingerprint:
    return standings.race.revision, sum(row.version or 0 for row in standings.rows)


def newest_in_room(race: Race) -> Race:
    return Race.objects.filter(room=race.room).order_by("-number").first() or race


def was_removed(player: Player, race: Race) -> bool:
    return Racer.objects.filter(race__room=race.room, player=player, role=Role.REMOVED).exists()


def open_races_of(player: Player | None) -> QuerySet[Race]:
    """Those with a seat for the player that are not yet settled, newest first."""
    seats = Racer.objects.filter(player=player, role=Role.RACING).order_by("-id")
    latest = seats.values("race")[:LATEST_SEATS]
    return Race.objects.filter(pk__in=latest, settled_at=None).order_by("-opened_at")


def unused_race(player: Player | None, kind: Kind, variant_id: str, now: datetime) -> Race | None:
    """One that the player opened, and that nobody has joined or begun."""
    waiting = open_races_of(player).filter(starts_at=None, closes_at__gt=now, number=1)
    alike = waiting.filter(kind=kind, variant=variant_id)
    return alike.alias(seats=Count("racers")).filter(seats=1).first()


def races_to_tend(now: datetime) -> list[UUID]:
    """Leaves out lobbies, and challenges that nobody is playing just now."""
    in_play = Racer.objects.filter(UNSCREENED).values("race")
    due = Race.objects.filter(Q(closes_at__lte=now) | Q(pk__in=in_play), settled_at=None)
    return list(due.values_list("pk", flat=True))
