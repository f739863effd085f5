"""A hosted room in the API: as a race, which is its latest heat, with the room beside it."""

from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from rest_framework import serializers

from games import teams
from games.api.fields import VariantField
from games.models import Verdict
from games.races.room_table import Line, RoomTable
from games.races.standings import MILLISECOND, State

# A phone gets the leaders, and its own row between its neighbours.
ROWS_FOR_A_PHONE, NEIGHBOURS = 10, 2


class TeamSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="From 0, in the order in which they were named.")
    name = serializers.CharField()
    players = serializers.IntegerField()
    points = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)


class RoomSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    hosting = serializers.BooleanField(help_text="The caller is its host.")
    closed = serializers.BooleanField()
    locked = serializers.BooleanField()
    made_up_names = serializers.BooleanField()
    picks_teams = serializers.BooleanField(help_text="Otherwise players are dealt into them.")
    teams = TeamSerializer(many=True, help_text="Best first.")
    heats_played = serializers.IntegerField()
    has_next_heat = serializers.BooleanField()
    time_limit_ms = serializers.IntegerField()
    in_heat = serializers.IntegerField(help_text="How many a place in the heat is among.")
    placed = serializers.IntegerField(help_text="How many a place in the room is among.")
    playing = serializers.IntegerField(help_text="How many still play the heat.")
    removed = serializers.ListField(child=serializers.CharField(), help_text="For the host.")


class JoiningSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="In a hosted room, for a guest."
    )
    team = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="Where players pick their team."
    )


class NextRaceSerializer(serializers.Serializer[Any]):
    variant = VariantField(required=False, help_text="For a hosted room's next heat.")


class PickedTeamSerializer(serializers.Serializer[Any]):
    team = serializers.CharField(max_length=100)


class RenamingSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=100, help_text="Their name in the room.")
    name = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="Left out for a made-up one."
    )


class RoomSettingsSerializer(serializers.Serializer[Any]):
    locked = serializers.BooleanField(required=False, source="is_locked")
    made_up_names = serializers.BooleanField(required=False)
    picks_teams = serializers.BooleanField(required=False)
    teams = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=1000),
        required=False,
        max_length=100,
        help_text="2 to 12 names, or none.",
    )

    def validate_teams(self, typed: list[str]) -> list[str]:
        try:
            return teams.tidy_names(typed)
        except ValidationError as problem:
            raise serializers.ValidationError(problem.messages) from None


def as_seen(table: RoomTable, player_id: int | None, *, whole: bool) -> dict[str, Any]:
    """Without what depends on the request or the instant. `whole` is for the host's screen."""
    shared, own = _shared(table), table.line_of(player_id)
    is_host = table.is_hosted_by(player_id)
    positions = range(len(table.lines)) if whole else _for_a_phone(table, player_id)
    removed = [line.name for line in table.removed] if whole else []
    return shared.race | {
        "code": table.room.code if (own or is_host) and not table.is_closed else None,
        "room": shared.room | {"hosting": is_host, "removed": removed},
        "racers": [shared.racer(position) for position in positions],
        "you": own and own.name,
        "removed": own is None and table.has_removed(player_id),
    }


def _for_a_phone(table: RoomTable, player_id: int | None) -> list[int]:
    count, own = len(table.lines), table.position_of(player_id) or 0
    near = range(max(0, own - NEIGHBOURS), min(count, own + NEIGHBOURS + 1))
    leaders = [position for position in range(min(count, ROWS_FOR_A_PHONE)) if position not in near]
    return sorted([*leaders[: ROWS_FOR_A_PHONE - len(near)], *near])


class _Shared:
    """What is the same for every reader of a table."""

    def __init__(self, table: RoomTable) -> None:
        self._table, self._racers = table, dict[int, dict[str, Any]]()
        race, room = table.race, table.room
        self.race = {
            "id": str(race.id),
            "variant": race.variant,
            "kind": race.kind,
            "number": race.number,
            "status": table.phase,
            "closes_at": race.closes_at.isoformat(),
            "joinable": table.takes_newcomers,
            "rated": False,
            "cancelled": race.cancelled_at is not None,
            "other_deal": False,
            "commitment": race.commitment,
            "seed": table.standings.public_seed,
            "next": None,
            "revision": table.revision,
            "field_size": table.standings.field_size,
            "count": len(table.lines),
        }
        self.room = {
            "id": str(room.id),
            "closed": table.is_closed,
            "locked": room.is_locked,
            "made_up_names": room.made_up_names,
            "picks_teams": room.picks_teams,
            "teams": [team._asdict() for team in table.teams],
            "heats_played": len(table.heats),
            "has_next_heat": table.has_a_next_heat,
            "time_limit_ms": race.time_limit // MILLISECOND,
            "in_heat": table.in_heat,
            "placed": table.placed,
            "playing": sum(table.state_of(line) == State.PLAYING for line in table.lines),
        }

    def racer(self, position: int) -> dict[str, Any]:
        if position not in self._racers:
            self._racers[position] = _racer(self._table.lines[position], position, self._table)
        return self._racers[position]


_shared = lru_cache(16)(_Shared)


def _racer(line: Line, position: int, table: RoomTable) -> dict[str, Any]:
    game, person = line.latest, line.person
    result = game and game.result
    return {
        "seat": person.id,
        "player": line.name,
        "guest": person.username is None,
        "host": table.is_hosted_by(person.player_id),
        "recording": False,
        "away": False,
        "state": table.state_of(line),
        "cleared": result.cleared if result else (line.seat and line.seat.cleared) or 0,
        "score_ms": result and result.score_ms,
        "rank": game and game.rank,
        "place": table.place_in_heat(line),
        "wins": sum(each.rank == 1 and each.result.won for each in line.games if each),
        "held": bool(result and result.verdict == Verdict.HELD),
        "disqualified": bool(result and not result.counts),
        "pace": None,
        "position": position + 1,
        "team": table.team_name(line),
        "points": line.points,
        "place_in_room": line.place,
    }
