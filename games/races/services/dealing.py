"""Start, and handing a racer their cards."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.races import errors
from games.races.models import LATEST_CLOCK_START, Kind, Racer
from games.races.seats import Seat
from games.races.selectors import races
from games.races.services import seating
from games.races.services.locking import locked, note_change
from games.races.standings import Phase, Standings
from games.services.starting import Browser, start_game


def start(player: Player, race_id: UUID, now: datetime, browser: Browser) -> None:
    """In a lobby, begins the countdown. Once that is over, or in a challenge, deals the caller in.

    Any racer may press Start, so a room does not depend on its host.
    """
    with locked(race_id, now) as standings:
        race = standings.race
        if not race.is_live and not standings.seat_of(player.pk):
            seating.take_seat(player, standings)
            standings = races.standings(race, now)
        seat = standings.seat_of(player.pk)
        if seat is None:
            raise errors.NotInTheRace(_("You are not in this race."))
        if seat.session_id:
            return
        if standings.hands_out_cards:
            _deal(player, standings, seat, browser)
            return
        seating.step_back_in(seat, race)
        if standings.phase == Phase.COUNTING:
            return
        if standings.phase != Phase.WAITING:
            raise errors.TooLate(_("It is too late to start this race."))
        if race.kind == Kind.FINAL:
            raise errors.NotTheHost(_("The tournament's organiser starts the final."))
        if len(standings.seats) < 2:
            raise errors.TooFewRacers(_("A race needs two racers. Send someone the link."))
        seating.begin_countdown(race, now)


def deal_if_due(player: Player, race_id: UUID, now: datetime, browser: Browser) -> None:
    with locked(race_id, now) as standings:
        if is_due(player, standings) and (seat := standings.seat_of(player.pk)):
            _deal(player, standings, seat, browser)


def is_due(player: Player, standings: Standings) -> bool:
    """A live racer's clock runs whether or not they ask, so any look at the race deals them in."""
    seat = standings.seat_of(player.pk)
    is_waiting = seat is not None and seat.session_id is None
    return is_waiting and standings.race.is_live and standings.hands_out_cards


def _deal(player: Player, standings: Standings, seat: Seat, browser: Browser) -> None:
    race = standings.race
    if seat.stepped_out:
        seating.step_back_in(seat, race)
        standings = races.standings(race, standings.now)
    if standings.lacks_a_rival:
        seating.stop_countdown(race, standings.now)
        return
    # Read only now, so that no wait for the race's lock is on the racer's clock.
    now = timezone.now()
    if now >= race.closes_at:
        # The wait was so long that the seed may be about to come out.
        return
    starts_at = race.starts_at or now
    began = min(now, starts_at + LATEST_CLOCK_START) if race.is_live else now
    session = start_game(player.pk, race.occasion_code, race, began, browser)
    Racer.objects.filter(pk=seat.id).update(session=session, had_account=not player.is_guest)
    # A full challenge closes for good, so that no ban or erasure can free a seat in it.
    is_last = 1 + sum(each.session_id is not None for each in standings.seats) >= race.capacity
    closes_at = now if is_last and not race.is_live else race.closes_at
    note_change(race, starts_at=starts_at, closes_at=closes_at)
