"""Reading races with their racers, many at a time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import Player
from games.models import Status
from games.races.errors import NoSuchRace
from games.races.models import UNSCREENED, Kind, Race, Racer, Role
from games.races.seats import LOOKUPS, Seat
from games.races.standings import Standings

# A player's open races are looked for among this many of their latest.
LATEST_SEATS = 300

# Built once, since working out its joins takes longer than running it.
_SEATS = Racer.objects.order_by("joined_at", "id").values_list(*LOOKUPS)

Fingerprint = tuple[int, int]


def find(race_id: UUID, now: datetime) -> Standings:
    race = Race.objects.filter(pk=race_id).first()
    if race is None:
        raise NoSuchRace
    return standings(race, now)


def standings(race: Race, now: datetime) -> Standings:
    return standings_of([race], now)[0]


def standings_of(races: Sequence[Race], now: datetime) -> list[Standings]:
    rows = defaultdict(list)
    for seat in map(Seat._make, _SEATS.filter(race__in=races)):
        rows[seat.race_id].append(seat)
    wins = _earlier_wins([race for race in races if race.number > 1])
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
    races = Race.objects.filter(pk__in=race_ids).values("id", "revision")
    rows = races.annotate(moves=Sum("racers__session__version", default=0))
    return {row["id"]: (row["revision"], row["moves"]) for row in rows}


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
