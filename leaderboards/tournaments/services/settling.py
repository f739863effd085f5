"""Ending games that are out of time, screening finished ones, and closing rounds for good."""

from datetime import datetime

from django.db.models import F, Q, QuerySet

from accounts.community.selectors import shut_out
from accounts.models import Player
from core import bulk_work
from core.expressions import Duration
from games.days import LONGEST_QUEUE
from games.fair_play.services import screening
from games.models import OCCASIONS
from games.races.selectors import races
from games.races.services import settling as race_settling
from games.services import playing
from leaderboards.tournaments.models import ROUND, Attempt, Round, Tournament
from leaderboards.tournaments.services import seating

GAMES_FOR_THE_JOB = 200
GAMES_FOR_A_PAGE = 5


def tend(now: datetime) -> None:
    try:
        bulk_work.each_apart(_begun(now), lambda each: _tend_round(each, now, GAMES_FOR_THE_JOB))
    finally:
        # A finalist may have left the league, or have been erased.
        bulk_work.each_apart(seating.with_final_to_start(now), lambda t: seating.reseat(t, now))


def follow_access(player: Player, now: datetime) -> None:
    """For someone who has just been shut out of the site, or let back in."""
    if shut_out([player.pk]):
        attempts = Attempt.objects.filter(entrant__player=player, session__finished_at=None)
        for attempt in attempts:
            playing.end_game(attempt.session_id, now)
    for tournament in seating.with_final_to_start(now).filter(entrants__player=player):
        seating.reseat(tournament, now)


def catch_up(tournament: Tournament, now: datetime) -> None:
    """For an organiser who is waiting, a little of what the job would do within seconds."""
    for round_ in _begun(now).filter(tournament=tournament):
        _tend_round(round_, now, GAMES_FOR_A_PAGE)
    if tournament.final_id:
        tournament.final = race_settling.catch_up(races.find(tournament.final_id, now)).race


def _begun(now: datetime) -> QuerySet[Round]:
    return Round.objects.filter(settled_at=None, opens_at__lte=now)


def _tend_round(round_: Round, now: datetime, most_games: int) -> None:
    unscreened = round_.attempts.filter(is_screened=False)
    later = Duration(F("session__given_back_ms") - F("session__clock_shift_ms"))
    is_late = Q(clock_began__lte=now - OCCASIONS[ROUND].time_limit - LONGEST_QUEUE)
    playing_on = unscreened.filter(session__finished_at=None).alias(
        clock_began=F("session__started_at") + later
    )
    for late in (playing_on if round_.void_reason else playing_on.filter(is_late))[:most_games]:
        playing.end_game(late.session_id, now)
        bulk_work.give_way()
    finished = unscreened.filter(session__finished_at__isnull=False).select_related("session")
    for attempt in finished[:most_games]:
        _screen(attempt)
    if now >= round_.closes_at and not unscreened.exists():
        with bulk_work.step():
            locked = Round.objects.filter(pk=round_.pk, settled_at=None)
            if locked.select_for_update(no_key=True) and not unscreened.exists():
                locked.update(settled_at=now)


def _screen(attempt: Attempt) -> None:
    found = screening.all_signs(screening.log_to_screen(attempt.session))
    with bulk_work.step():
        if Attempt.objects.filter(pk=attempt.pk, is_screened=False).update(is_screened=True):
            screening.note(attempt.session, found)
