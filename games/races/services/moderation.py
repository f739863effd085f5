"""Reports, verdicts and cancelling. Asking for what is already so changes nothing."""

from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts.models import Notice, Player
from accounts.services import audit, notices
from core.errors import Refusal
from games.fair_play.audit_actions import APPROVED, DISQUALIFIED
from games.models import VERDICTS_THAT_BAR, Verdict
from games.races import audit_actions
from games.races.errors import NotInTheRace
from games.races.models import Race, Racer, RacerReport, Role
from games.races.selectors import races
from games.races.services import rank_notices, seating, settling
from games.races.services.locking import locked, note_change
from games.services import verdicts


def report(reporter: Player | None, race_id: UUID, name: str, reason: str, now: datetime) -> None:
    if reporter is None:
        raise NotInTheRace(_("Only players can report a racer: play a game, or log in."))
    with locked(race_id, now) as standings:
        seat = seating.seat_named(name, standings.seats)
        if seat.player_id == reporter.pk or seat.is_recording or seat.score_ms is None:
            raise Refusal(_("Only another racer's finished game can be reported."))
        reports = RacerReport.objects
        if reports.get_or_create({"reason": reason}, racer_id=seat.id, reporter=reporter)[1]:
            Racer.objects.filter(pk=seat.id).update(needs_review=True)


def judge(actor: Player, racer: Racer, now: datetime, reason: str, *, verdict: Verdict) -> None:
    if not actor.is_superuser and racer.race.racers.filter(player=actor).exists():
        raise Refusal(_("You cannot judge a race that you were in."))
    with locked(racer.race_id, now) as standings:
        race, judged = standings.race, Racer.objects.filter(pk=racer.pk)
        before = judged.exclude(verdict=verdict, needs_review=False).first()
        if before is None:
            return
        judged.update(verdict=verdict, needs_review=False)
        if race.decided_at and {verdict, before.verdict} & set(VERDICTS_THAT_BAR):
            settling.store_places(races.standings(race, now))
        else:
            note_change(race)
        audit.record(
            actor,
            APPROVED if verdict == Verdict.APPROVED else DISQUALIFIED,
            f"Game in {race}",
            reason,
            before.player,
        )
        codes = Notice.Code.RACE_DISQUALIFIED, Notice.Code.RACE_RESTORED
        verdicts.tell_player(before.player, before.verdict, verdict, codes, race=str(race.id))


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
