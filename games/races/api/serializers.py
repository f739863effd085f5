from datetime import datetime
from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers

from games import days
from games.api.fields import VariantField
from games.api.serializers import SessionSerializer
from games.models import Verdict
from games.races.api.room_serializers import RoomSerializer
from games.races.models import Kind
from games.races.standings import Phase, Placing, Standings, State


class RacerSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField(help_text="Stays the same when their name changes.")
    player = serializers.CharField(help_text="An account's name, or a guest's made-up one.")
    guest = serializers.BooleanField()
    host = serializers.BooleanField()
    recording = serializers.BooleanField(help_text="A finished game, played back.")
    away = serializers.BooleanField(help_text="Waited for, and their page is not open.")
    state = serializers.ChoiceField([state.value for state in State])
    cleared = serializers.IntegerField()
    score_ms = serializers.IntegerField(allow_null=True)
    rank = serializers.IntegerField(allow_null=True, help_text="Among those who have finished.")
    place = serializers.IntegerField(allow_null=True, help_text="Null until nobody can change it.")
    wins = serializers.IntegerField(help_text="In this room, with its earlier races.")
    held = serializers.BooleanField(help_text="Too fast to be rated until a moderator has looked.")
    disqualified = serializers.BooleanField()
    pace = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        allow_null=True,
        help_text="In a challenge, a finished game's milliseconds and cards cleared.",
    )
    # These are only in a hosted room.
    position = serializers.IntegerField(required=False, help_text="In a heat, or else in the room.")
    team = serializers.CharField(required=False, allow_null=True)
    points = serializers.IntegerField(required=False, help_text="From the heats that are over.")
    place_in_room = serializers.IntegerField(required=False, allow_null=True)


class RaceSerializer(serializers.Serializer[Any]):
    """For the schema. for_everyone() and for_viewer() make the values, many times faster."""

    id = serializers.UUIDField()
    url = serializers.URLField(help_text="Its page, to send to others.")
    variant = VariantField()
    kind = serializers.ChoiceField(Kind.values)
    number = serializers.IntegerField(help_text="1 for the first race of a room.")
    status = serializers.ChoiceField([phase.value for phase in Phase])
    starts_in_ms = serializers.IntegerField(allow_null=True, help_text="Null until Start.")
    closes_at = serializers.DateTimeField(help_text="No cards are handed over from then on.")
    joinable = serializers.BooleanField()
    rated = serializers.BooleanField()
    cancelled = serializers.BooleanField()
    other_deal = serializers.BooleanField(help_text="Its recording was played on another deal.")
    commitment = serializers.CharField(help_text="The SHA-256 of ID:VARIANT:SEED.")
    seed = serializers.CharField(allow_null=True, help_text="Null until nobody can ever play it.")
    next = serializers.UUIDField(allow_null=True, help_text="Its rematch.")
    revision = serializers.IntegerField(help_text="Goes up with every change but a move.")
    field_size = serializers.IntegerField(help_text="How many took cards, with any since erased.")
    count = serializers.IntegerField(help_text="Of racers.")
    racers = RacerSerializer(many=True, help_text="In a hosted room ten, but all for its host.")
    code = serializers.CharField(allow_null=True, help_text="A hosted room's, for those in it.")
    room = RoomSerializer(allow_null=True, help_text="If this is a hosted room's latest heat.")
    you = serializers.CharField(allow_null=True, help_text="The caller's name among the racers.")
    removed = serializers.BooleanField(help_text="The host has removed the caller.")
    session = SessionSerializer(allow_null=True, help_text="The caller's, once their clock runs.")


EVENT = inline_serializer(
    "Event", {"data": serializers.CharField(help_text="The race without its `session`, as JSON.")}
)


def for_everyone(standings: Standings) -> dict[str, Any]:
    race = standings.race
    return {
        "id": str(race.id),
        "variant": race.variant,
        "kind": race.kind,
        "number": race.number,
        "status": standings.phase,
        "closes_at": race.closes_at.isoformat(),
        "joinable": standings.takes_newcomers and not standings.is_full,
        "rated": standings.is_rated,
        "cancelled": race.cancelled_at is not None,
        "other_deal": race.other_deal,
        "commitment": race.commitment,
        "seed": standings.public_seed,
        "next": race.rematch_id and str(race.rematch_id),
        "revision": race.revision,
        "field_size": standings.field_size,
        "count": len(standings.seats),
        "code": None,
        "room": None,
        "racers": [_racer(placing, standings) for placing in standings.placings],
    }


def for_viewer(
    standings: Standings, player_id: int | None, url: str, now: datetime
) -> dict[str, Any]:
    starts_at, seat = standings.race.starts_at, standings.seat_of(player_id)
    return {
        "url": url,
        "starts_in_ms": starts_at and days.milliseconds(now, starts_at),
        "you": seat and seat.name,
        "removed": standings.has_removed(player_id),
    }


def _racer(placing: Placing, standings: Standings) -> dict[str, Any]:
    seat = placing.seat
    return {
        "seat": seat.id,
        "player": seat.name,
        "guest": seat.username is None,
        "host": seat is standings.host,
        "recording": seat.is_recording,
        "away": placing.is_away,
        "state": placing.state,
        "cleared": placing.cleared,
        "score_ms": placing.score_ms,
        "rank": placing.rank,
        "place": placing.place,
        "wins": standings.wins_of(placing),
        "held": seat.verdict == Verdict.HELD,
        "disqualified": seat.is_disqualified,
        "pace": None if standings.race.is_live else seat.pace,
    }


class OpeningSerializer(serializers.Serializer[Any]):
    variant = VariantField()
    live = serializers.BooleanField(default=True, help_text="False for a challenge.")
    quick = serializers.BooleanField(default=False, help_text="Race whoever is waiting.")
    rated = serializers.BooleanField(default=False, help_text="For a room.")
    hosted = serializers.BooleanField(default=False, help_text="For up to 200, with you as host.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["hosted"] and (attrs["rated"] or attrs["quick"] or not attrs["live"]):
            raise serializers.ValidationError(_("A hosted room is live, and never rated or quick."))
        if not attrs["live"] and attrs["quick"]:
            raise serializers.ValidationError(_("A quick race is always live."))
        if not attrs["live"] and attrs["rated"]:
            raise serializers.ValidationError(_("A challenge is never rated."))
        return attrs


class LookingSerializer(serializers.Serializer[Any]):
    peek = serializers.BooleanField(
        default=False, help_text="Only look: take no cards, and do not count as present."
    )


class RatedSerializer(serializers.Serializer[Any]):
    rated = serializers.BooleanField()


class NamedRacerSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=100, help_text="Their name among the racers.")


class RacerReportSerializer(NamedRacerSerializer):
    reason = serializers.CharField(max_length=300)
