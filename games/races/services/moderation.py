"""Reporting a racer by name, and cancelling. Asking for what is already so changes nothing."""

from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts.models import Notice, Player
from accounts.services import audit, notices
from core.errors import Refusal
from games.fair_play.services import reporting
from games.races import audit_actions
from games.races.errors import NotInTheRace
from games.races.models import Race, Role
from games.races.selectors import hosted, races
from games.races.selectors.audience import find_for
from games.races.services import rank_notices, seating, settling
from games.races.services.locking import locked, note_change


def report(reporter: Player | None, race_id: UUID, name: str, reason: str, now: datetime) -> None:
    if reporter is None:
        raise NotInTheRace(_("Only players can report a racer: play a game, or log in."))
    if room_id := hosted.room_of(race_id):
        seat = seating.seat_named(name, hosted.table(room_id, now).lines).seat
    else:
        seat = seating.seat_named(name, find_for(reporter, race_id, now).seats)
    if seat is None or seat.session_id is None or seat.is_recording or seat.score_ms is None:
        raise Refusal(reporting.NOT_REPORTABLE)
    reporting.report(reporter, seat.session_id, reason, now)


def cancel(actor: Player, race: Race, now: datetime, reason: str) -> None:
    if not actor.is_superuser and race.racers.filter(player=actor).exists():
        raise Refusal(_("You cannot cancel a race that you are in."))
    call_off(actor, race, now, reason)


def call_off(actor: Player, race: Race, now: datetime, reason: str) -> None:
    """Ends its games, and takes back its places and its changes to ratings."""
    with locked(race.id, now) as standings:
        race = standings.race
        if race.cancelled_at:
            return
        note_change(race, cancelled_at=now, closes_at=min(race.closes_at, now))
        if race.decided_at:
            settling.store_places(standings)
        audit.record(actor, audit_actions.CANCELLED_RACE, race.label, reason)
        for player in Player.objects.filter(seats__race=race, seats__role=Role.RACING):
            rank_notices.withdraw(player, race)
            notices.leave(player, Notice.Code.RACE_CANCELLED, race=str(race.id))
    settling.catch_up(races.find(race.id, now))
