"""Opening rooms, quick races, challenges and rematches.

Each takes a seed from winnable_seed(), which the caller finds before its transaction begins.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from core import throttling
from games.engine.variants import Variant
from games.races import errors
from games.races.models import CHALLENGE_LIFETIME, LOBBY_LIFETIME, Kind, Race
from games.races.selectors import races
from games.races.services import seating
from games.races.services.locking import locked, note_change
from games.races.standings import Phase, Standings

OPENED_A_MINUTE_BY_A_PLAYER = 20
OPENED_A_MINUTE_FROM_AN_ADDRESS = 120
MOST_WAITING_ROOMS = 10
MOST_OPEN_CHALLENGES = 50
# A quick race takes a newcomer only while their page has time to get ready.
SHORTEST_NOTICE = timedelta(seconds=2)


def may_open_another(player: Player | None, address: str) -> bool:
    """Limits new races by player, and by address too, since a guest can clear their cookie."""
    if player and not throttling.allows(f"races:{player.pk}", OPENED_A_MINUTE_BY_A_PLAYER):
        return False
    network = throttling.network_of(address)
    return throttling.allows(f"races:{network}", OPENED_A_MINUTE_FROM_AN_ADDRESS)


def open_race(
    player: Player, kind: Kind, variant: Variant, seed: str, now: datetime, **fields: Any
) -> Race:
    """Makes the race, and seats the player in it."""
    lifetime = CHALLENGE_LIFETIME if kind == Kind.CHALLENGE else LOBBY_LIFETIME
    with transaction.atomic():
        if kind != Kind.QUICK:
            _refuse_too_many(player, kind, now)
        race = Race.objects.create(
            kind=kind,
            variant=variant.id,
            seed=seed,
            opened_at=now,
            closes_at=now + lifetime,
            **fields,
        )
        seating.take_seat(player, Standings(race, [], now))
    return race


def lock_opener(player: Player) -> None:
    """So that requests at once count each other's races. Take it before a race's or a league's."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()


def _refuse_too_many(player: Player, kind: Kind, now: datetime) -> None:
    lock_opener(player)
    theirs = races.open_races_of(player).filter(kind=kind, closes_at__gt=now)
    if kind == Kind.ROOM and theirs.filter(starts_at=None).count() >= MOST_WAITING_ROOMS:
        raise errors.TooManyRaces(
            ngettext_lazy(
                "You are already waiting in %(most)d room. Leave it first.",
                "You are already waiting in %(most)d rooms. Leave one of them first.",
                "most",
            ),
            most=MOST_WAITING_ROOMS,
        )
    if kind == Kind.CHALLENGE and theirs.count() >= MOST_OPEN_CHALLENGES:
        raise errors.TooManyRaces(
            ngettext_lazy(
                "You are already in %(most)d open challenge. It closes after a week.",
                "You are already in %(most)d open challenges. Each closes after a week.",
                "most",
            ),
            most=MOST_OPEN_CHALLENGES,
        )


def quick_race(player: Player, variant: Variant, seed: str, now: datetime) -> tuple[Race, bool]:
    """The public race that the player is now in, and whether it was opened for them."""
    public = Race.objects.filter(
        Q(starts_at=None) | Q(starts_at__gt=now),
        kind=Kind.QUICK,
        variant=variant.id,
        settled_at=None,
        cancelled_at=None,
    ).order_by(F("starts_at").asc(nulls_last=True))
    while True:
        for race in public.filter(racers__player=player) or public.all():
            if _join_quick_race(player, race.id, now):
                return race, False
        # A variant has one public lobby. Whoever fails to open it goes round again, and joins it.
        with suppress(IntegrityError):
            return open_race(player, Kind.QUICK, variant, seed, now, rated=True), True


def _join_quick_race(player: Player, race_id: UUID, now: datetime) -> bool:
    with locked(race_id, now) as standings:
        race, seat = standings.race, standings.seat_of(player.pk)
        if race.settled_at or race.cancelled_at:
            return False
        if race.starts_at is None:
            note_change(race, closes_at=now + LOBBY_LIFETIME)
        elif not seat and (standings.is_full or race.starts_at < now + SHORTEST_NOTICE):
            return False
        seating.take_seat(player, standings)
        seating.note_presence([seat] if seat else [], now)
        return True


@transaction.atomic
def rematch(player: Player, race: Race, seed: str, now: datetime) -> Race:
    """The room's next race, with the player in it. Its lock gives every caller the same one."""
    if race.kind == Kind.FINAL:
        raise errors.TooLate(_("A final has no rematch. Open a room instead."))
    if race.kind == Kind.RECORDING:
        return quick_race(player, race.rules, seed, now)[0]
    lock_opener(player)
    while True:
        with locked(races.newest_in_room(race).id, now) as newest:
            if newest.race.rematch_id:
                continue
            if not _has_nothing_left(newest, player, is_the_one_named=newest.race == race):
                if newest.race == race:
                    raise errors.NotOver(_("A rematch comes after the race, or after your game."))
                seating.take_seat(player, newest)
                return newest.race
            return _open_next(player, newest.race, seed, now)


def _has_nothing_left(standings: Standings, player: Player, *, is_the_one_named: bool) -> bool:
    seat = standings.seat_of(player.pk)
    if standings.phase == Phase.FINISHED:
        return True
    if seat is None:
        is_full_challenge = standings.is_full and not standings.race.is_live
        return is_full_challenge or not standings.takes_newcomers
    if seat.session_id is None:
        return standings.now >= standings.race.closes_at
    # A later challenge is still the rematch that the others have yet to play.
    return not seat.is_playing and (is_the_one_named or standings.race.is_live)


def _open_next(player: Player, last: Race, seed: str, now: datetime) -> Race:
    kind = Kind.ROOM if last.is_live else Kind.CHALLENGE
    carried_over = {"room": last.room, "number": last.number + 1, "rated": last.rated}
    following = open_race(player, kind, last.rules, seed, now, **carried_over)
    note_change(last, rematch=following)
    return following
