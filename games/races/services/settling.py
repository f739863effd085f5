"""Storing what time and play have already decided. A page does it if no job has yet."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import SmallIntegerField
from django.db.models.functions import Greatest

from core import bulk_work
from core.allowance import Allowance
from games.fair_play.models import Sign
from games.fair_play.services import screening
from games.models import GameSession
from games.races import listening, places, signals
from games.races.errors import NoSuchRace
from games.races.models import UNSCREENED, Kind, Race, Racer, Role
from games.races.selectors import races
from games.races.services import rank_notices
from games.races.services.locking import locked, note_change, note_outside_change
from games.races.standings import Phase, Standings
from games.selectors.timelines import Pace
from games.services import playing

UNRACED_ROOM_KEPT = timedelta(days=1)
RACES_AT_ONCE = 50
_PAGES_ALLOWANCE = Allowance(settings.RACE_SETTLING_SHARE, burst_seconds=0.2)


class Findings(NamedTuple):
    game: GameSession
    pace: list[Pace]
    signs: list[Sign]


def tend(now: datetime) -> None:
    due = iter(races.races_to_tend(now))
    listened = listening.latest(now)
    behind = []
    while some := list(islice(due, RACES_AT_ONCE)):
        found = races.find_many(some, now)
        behind += [s.race for s in found if _is_behind(s) or s.deserters(listened)]
    try:
        bulk_work.each_apart(behind, lambda race: _tend_race(race, now, listened))
    finally:
        _delete_unraced(now)


def _tend_race(race: Race, now: datetime, listened: listening.Stretch) -> None:
    with suppress(NoSuchRace):
        standings = races.find(race.id, now)
        if deserters := standings.deserters(listened):
            for session_id in filter(None, (seat.session_id for seat in deserters)):
                playing.end_game(session_id, now)
            standings = races.find(race.id, now)
        catch_up(standings)
    bulk_work.give_way()


def _delete_unraced(now: datetime) -> None:
    unraced = Race.objects.filter(starts_at=None, closes_at__lt=now - UNRACED_ROOM_KEPT)
    # A hosted room goes by its first heat's id, so that one stays until the room goes.
    unraced = unraced.exclude(kind=Kind.HOSTED, number=1)
    for part in bulk_work.parts(unraced, RACES_AT_ONCE):
        with bulk_work.step():
            part.filter(starts_at=None, settled_at__isnull=False).delete()


def catch_up_unless_busy(standings: Standings) -> Standings:
    """When many races end at once, the job takes over, so that this process has time for moves."""
    if not (_is_behind(standings) and _PAGES_ALLOWANCE.is_left()):
        return standings
    with _PAGES_ALLOWANCE.spent():
        return catch_up(standings)


def catch_up(standings: Standings) -> Standings:
    """Ends late games, screens finished ones and stores places. With none due, it reads nothing."""
    race, now = standings.race, standings.now
    if not _is_behind(standings):
        return standings
    for seat in standings.games_to_end():
        if seat.session_id:
            playing.end_game(seat.session_id, race.cancelled_at or now)
    # Logs are replayed before the lock is taken, since a newcomer's cards wait for it.
    finished = race.racers.filter(UNSCREENED, session__finished_at__isnull=False)
    findings = {
        racer.pk: _examine(racer.session)
        for racer in finished.select_related("session")
        if racer.session
    }
    with locked(race.id, now) as standings:
        race = standings.race
        screened = [
            pk for pk, found in findings.items() if finished.filter(pk=pk).update(pace=found.pace)
        ]
        for pk in screened:
            screening.note(findings[pk].game, findings[pk].signs)
        standings = races.standings(race, now)
        if screened and not race.is_live:
            rank_notices.tell_finishers(standings, screened)
        if _is_ready_to_settle(standings):
            _settle(standings)
        elif _is_newly_decided(standings):
            store_places(standings)
        elif screened:
            note_change(race)
    return races.find(race.id, now)


def _is_behind(standings: Standings) -> bool:
    if standings.race.settled_at:
        return False
    unscreened = [row for row in standings.rows if row.role == Role.RACING and row.pace is None]
    return (
        standings.phase == Phase.FINISHED
        or any(row.score_ms is not None for row in unscreened)
        or bool(standings.games_to_end())
        or _is_newly_decided(standings)
    )


def _all_screened(standings: Standings) -> bool:
    return all(seat.pace is not None for seat in standings.seats if seat.score_ms is not None)


def _is_ready_to_settle(standings: Standings) -> bool:
    is_over = standings.phase == Phase.FINISHED and not standings.games_to_end()
    return is_over and _all_screened(standings) and not standings.race.settled_at


def _is_newly_decided(standings: Standings) -> bool:
    is_known = standings.last_racer is not None and _all_screened(standings)
    return is_known and not standings.race.decided_at


def _examine(game: GameSession) -> Findings:
    log = screening.log_to_screen(game)
    pace = log.pace()
    if pace[-1].cleared != game.cleared:
        pace.append(Pace(game.score_ms or 0, game.cleared))
    return Findings(game, pace, screening.all_signs(log))


def _settle(standings: Standings) -> None:
    race = standings.race
    if any(row.session_id and row.role != Role.RECORDING for row in standings.rows):
        store_places(standings)
        note_change(race, settled_at=standings.now)
    else:
        # Nobody took cards, so it goes the way of a lobby that was never started.
        note_change(race, settled_at=standings.now, starts_at=None)


def store_places(standings: Standings) -> None:
    """Stores the places, and has the apps above act on them. The caller holds the race's lock."""
    race = standings.race
    games = [r for r in standings.rows if r.session_id and r.role in (Role.RACING, Role.RECORDING)]
    field_size = standings.field_size
    if race.cancelled_at:
        race.racers.update(place=None, place_if_restored=None)
    # A heat's places are not stored: its room's table works them out.
    elif race.kind != Kind.HOSTED:
        field_size = places.field_size(games, race.field_size)
        found = places.places(games, field_size)
        for game in games:
            trailed_by = max(map(game.most_behind, standings.seats), default=0)
            Racer.objects.filter(pk=game.id).update(
                place=found[game.id].shown,
                place_if_restored=found[game.id].if_restored,
                # The rival whom they trailed may have gone since.
                trailed_by=Greatest("trailed_by", trailed_by, output_field=SmallIntegerField()),
            )
    note_change(race, decided_at=race.decided_at or standings.now, field_size=field_size)
    signals.race_decided.send(Race, race=race, now=standings.now)
    if race.rematch_id:
        # They show the room's score. After the commit, since holding two races could deadlock.
        rematches = Race.objects.filter(room=race.room, number__gt=race.number, settled_at=None)
        transaction.on_commit(lambda: note_outside_change(rematches), robust=True)
