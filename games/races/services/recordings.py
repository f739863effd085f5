"""Racing the recording of a finished game, for someone who finds nobody waiting."""

from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.races import aliases, errors
from games.races.models import COUNTDOWN, LATE_START, Kind, Race, Role
from games.races.recording import Recording
from games.races.selectors import races
from games.races.services import seating
from games.races.services.locking import locked


def race_against(
    player: Player, lobby_id: UUID, recording: Recording, fresh_seed: str, now: datetime
) -> Race:
    """Takes the player out of a quick race's lobby, unless a person has just come to race them."""
    with locked(lobby_id, now) as lobby:
        seat = lobby.seat_of(player.pk)
        if seat and lobby.race.starts_at:
            return lobby.race
        begun = races.open_races_of(player).filter(kind=Kind.RECORDING, starts_at__gt=now)
        if asked_already := begun.first():
            return asked_already
        if seat is None or lobby.race.kind != Kind.QUICK:
            raise errors.NotInTheRace(_("A recording is for someone who waits for a quick race."))
        seating.leave(player, lobby_id, now)
        return _open(player, recording, fresh_seed, now)


def _open(player: Player, recording: Recording, fresh_seed: str, now: datetime) -> Race:
    game = recording.session
    race = Race.objects.create(
        kind=Kind.RECORDING,
        variant=game.variant,
        seed=recording.seed or fresh_seed,
        other_deal=recording.seed is None,
        opened_at=now,
        starts_at=now + COUNTDOWN,
        closes_at=now + COUNTDOWN + LATE_START,
    )
    alias = aliases.alias_for(player.pk)
    race.racers.create(player=player, alias=alias, joined_at=now, seen_at=now)
    race.racers.create(
        player_id=game.player_id,
        role=Role.RECORDING,
        alias=aliases.alias_for(game.player_id, {alias}),
        session=game,
        pace=recording.pace,
        joined_at=now,
        seen_at=now,
    )
    return race
