"""Reading hosted rooms. Each process keeps one table of a room, for all who look at it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import Player
from core.bulk_work import in_pages
from core.expressions import looked_up
from core.prepared_sql import as_model
from core.reads_by_id import Ids, ReadById, ReadManyById
from core.snapshots import snapshot
from core.watching import Fresh, Watched, fingerprint_of
from games.races import codes
from games.races.errors import NoSuchRace
from games.races.models import HostedRoom, Kind, Member, Race, Racer, Role
from games.races.room_table import Heat, Person, Result, RoomTable, names_of
from games.races.seats import Seat
from games.races.selectors import races
from games.races.standings import Standings


@dataclass
class _Rows:
    """What was read of a room. Its table is worked out again only when time changes it."""

    room: HostedRoom
    people: list[Person]
    earlier: list[Heat]
    latest: Race
    seats: list[Seat]
    fingerprint: str
    table: RoomTable | None = None

    def at(self, now: datetime) -> RoomTable:
        table = self.table
        if table is None or (table.next_change and now >= table.next_change):
            standings = Standings(self.latest, self.seats, now)
            table = RoomTable(self.room, self.people, self.earlier, standings, self.fingerprint)
            self.table = table
        return table


_ROOMS = Watched[_Rows](most=64)


def table(room_id: UUID, now: datetime, fresh: Fresh = Fresh.AS_ASKED) -> RoomTable:
    rows = _ROOMS.get(room_id, lambda: _fingerprint(room_id), lambda f: _read(room_id, f), fresh)
    return rows.at(now)


def table_after_writing(room_id: UUID, now: datetime) -> RoomTable:
    """A copy of the caller's own, so that a crowd coming in does not queue for the shared one."""
    with snapshot():
        return _read(room_id, "").at(now)


def _read(room_id: UUID, fingerprint: str) -> _Rows:
    rooms, heats = _rooms([room_id]), [as_model(Race, row) for row in _heats([room_id])]
    if not (rooms and heats):
        raise NoSuchRace
    room, latest = as_model(HostedRoom, rooms[0]), heats.pop()
    earlier = [Heat(race, _results_as_of(race.id, race.revision, room.revision)) for race in heats]
    # Before the start everyone has a seat, and nothing in it is worth reading.
    seats = races.seats_in([latest]) if latest.starts_at else []
    return _Rows(room, people_in(room_id), earlier, latest, seats, fingerprint)


def _fingerprint(room_id: UUID) -> str:
    heats = _heat_revisions([room_id])
    play = _play([heats[-1][0]]) if heats else None
    return fingerprint_of(_rooms([room_id]), _people([room_id]), heats, play)


def people_in(room_id: UUID) -> list[Person]:
    """In the order of joining, with those who are not shown."""
    return list(map(Person._make, _people([room_id])))


@lru_cache(256)
def _results_as_of(race_id: UUID, *revisions: int) -> Mapping[int, Result]:
    """Of a heat that has a next, and so changes only with its revision or its room's."""
    return {player_id: Result(*game) for player_id, *game in _results([race_id])}


@ReadById
def _rooms(ids: Ids) -> QuerySet[HostedRoom, Any]:
    return HostedRoom.objects.filter(pk__in=ids).values_list()


@ReadById
def _heats(room_ids: Ids) -> QuerySet[Race, Any]:
    return Race.objects.filter(room__in=room_ids).order_by("number").values_list()


@ReadManyById
def _heat_revisions(room_ids: Ids) -> QuerySet[Race, Any]:
    return Race.objects.filter(room__in=room_ids).order_by("number").values_list("id", "revision")


@ReadManyById
def _people(room_ids: Ids) -> QuerySet[Member, Any]:
    return (
        Member.objects.filter(room__in=room_ids)
        .order_by("id")
        .values_list(
            *("id", "player_id", "alias", "nickname", "team"),
            *("is_removed", "holds_place", "kept_results"),
            *(looked_up(Player, "player", "username"), looked_up(Player, "player", "is_active")),
        )
    )


@ReadById
def _play(race_ids: Ids) -> QuerySet[Racer, Any]:
    seats = Racer.objects.filter(race__in=race_ids).values_list("race")
    return seats.annotate(Count("pk"), Sum("session__version"), Count("session__score_ms"))


@ReadManyById
def _results(race_ids: Ids) -> QuerySet[Racer, Any]:
    games = Racer.objects.filter(race__in=race_ids, role=Role.RACING)
    return games.filter(session__score_ms__isnull=False).values_list(
        *("player_id", "session__status", "session__cleared", "session__score_ms"),
        *("session__verdict", "session_id"),
    )


@lru_cache(4096)
def room_of(race_id: UUID) -> UUID | None:
    """The hosted room that has this race as a heat, if any. That never changes."""
    for kind, room_id in _kinds([race_id]):
        return room_id if kind == Kind.HOSTED else None
    raise NoSuchRace


@ReadById
def _kinds(ids: Ids) -> QuerySet[Race, Any]:
    return Race.objects.filter(pk__in=ids).values_list("kind", "room")


def with_code(typed: str) -> HostedRoom | None:
    """It may have closed within the last day."""
    return HostedRoom.objects.filter(code=codes.as_stored(typed)).first()


def rooms_of(player: Player | None) -> QuerySet[HostedRoom]:
    """Those that they host or are in, newest first."""
    if player is None:
        return HostedRoom.objects.none()
    joined = player.room_places.filter(is_removed=False).values("room")
    hosted = player.hosted_rooms.values("pk")
    return HostedRoom.objects.filter(Q(pk__in=joined.union(hosted))).order_by("-opened_at")


def name_in(room_id: UUID, player_id: int) -> str | None:
    room, people = HostedRoom.objects.get(pk=room_id), people_in(room_id)
    named = zip(people, names_of(people, room), strict=True)
    return next((name for person, name in named if person.player_id == player_id), None)


def exported_rooms(player: Player) -> dict[str, Iterator[Any]]:
    """Their games are in the export's races and games."""
    places = player.room_places.order_by("pk").select_related("room")
    hosted = player.hosted_rooms.order_by("opened_at")
    return {
        "hosted": in_pages(hosted.values("id", "opened_at", "closes_at", "teams")),
        "joined": map(_exported_place, in_pages(places)),
    }


def _exported_place(member: Member) -> dict[str, Any]:
    return {
        "room": member.room_id,
        "joined_at": member.joined_at,
        "nickname": member.nickname,
        "alias": member.alias,
        "team": None if member.team is None else member.room.teams[member.team],
        "removed": member.is_removed,
    }
