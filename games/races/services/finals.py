"""A race whose racers are chosen for it, and which none of them can start."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from games.engine.variants import Variant
from games.races import aliases, errors
from games.races.models import LOBBY_LIFETIME, Kind, Race, Role
from games.races.seats import AWAY_AFTER
from games.races.services import seating
from games.races.services.locking import lock, locked, note_change
from games.races.standings import Phase


def open_final(player_ids: Sequence[int], variant: Variant, seed: str, now: datetime) -> Race:
    race = Race.objects.create(
        kind=Kind.FINAL,
        variant=variant.id,
        seed=seed,
        opened_at=now,
        closes_at=now + LOBBY_LIFETIME,
    )
    seat_finalists(race, player_ids, now)
    return race


def seat_finalists(race: Race, player_ids: Sequence[int], now: datetime) -> None:
    """In place of those who had the seats. The caller holds the lock of a race not yet started."""
    race.racers.exclude(player__in=player_ids).delete()
    seated = set(race.racers.values_list("player", flat=True))
    for player_id in player_ids:
        if player_id not in seated:
            # Each is away until they open its page.
            alias = aliases.alias_for(player_id)
            race.racers.create(
                player_id=player_id, alias=alias, joined_at=now, seen_at=now - AWAY_AFTER
            )
    note_change(race)


def close_room(race: Race, now: datetime) -> None:
    """As if it had expired. The caller holds its lock."""
    note_change(race, closes_at=now)


def lead_on(closed_id: UUID, reopened: Race) -> None:
    """Has the pages that still show an earlier room go to the new one."""
    note_change(lock(closed_id), rematch=reopened)


def start_final(race_id: UUID, now: datetime) -> bool:
    """Starts it with the finalists who have come. False if it had been started already."""
    with locked(race_id, now) as standings:
        if standings.race.starts_at:
            return False
        if standings.phase != Phase.WAITING:
            raise errors.TooLate(_("The final's room has closed. Open it again."))
        seating.begin_countdown(standings.race, now)
        return True


def set_barred(race_id: UUID, player_id: int, *, is_barred: bool) -> None:
    """Keeps a finalist from taking cards once it has started. Call it inside a transaction."""
    race = lock(race_id)
    waiting = race.racers.filter(player=player_id, session=None)
    if race.starts_at and waiting.update(role=Role.REMOVED if is_barred else Role.RACING):
        note_change(race)
