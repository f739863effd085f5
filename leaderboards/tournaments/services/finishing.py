"""The final, and making the results official. The caller checks who may.

Asking for what is already so changes nothing, and returns False.
"""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Notice, Player
from accounts.services import audit
from core import bulk_work
from core.bulk_rows import set_column
from games.models import Verdict
from games.races.models import MOST_RACERS
from games.races.services import finals, moderation
from games.services.publishing import winnable_seed
from leaderboards.tournaments import audit_actions
from leaderboards.tournaments.errors import TournamentRefusal
from leaderboards.tournaments.models import Attempt, Entrant, Tournament
from leaderboards.tournaments.scoring import team_games
from leaderboards.tournaments.selectors import watching
from leaderboards.tournaments.selectors.standings import PODIUM, Table, finalists, table
from leaderboards.tournaments.selectors.tournaments import games_to_review
from leaderboards.tournaments.services import judging, seating, telling
from leaderboards.tournaments.services.locking import lock, lock_unfinished


def open_final(actor: Player, tournament: Tournament, now: datetime) -> bool:
    """Opens a race for the best, in round 1's variant. All who tie for the last seat get one."""
    variant = tournament.rounds.earliest("number").rules
    seed = winnable_seed(variant)
    with transaction.atomic():
        tournament = lock_unfinished(tournament)
        standings = table(tournament, now)
        if standings.final:
            return False
        _require_all_judged(standings)
        best = finalists(standings)
        if len(best) > MOST_RACERS:
            raise TournamentRefusal(_("So many are level that they would not fit in a final."))
        if len(best) < 2:
            raise TournamentRefusal(_("Fewer than two have qualified. Confirm without a final."))
        earlier_id = tournament.final_id
        tournament.final = finals.open_final(best, variant, seed, now)
        if earlier_id:
            finals.lead_on(earlier_id, tournament.final)
        tournament.save(update_fields=["final"])
        audit.record(actor, audit_actions.OPENED_FINAL, tournament, finalists=len(best))
    return True


@transaction.atomic
def start_final(actor: Player, tournament: Tournament, now: datetime) -> bool:
    tournament = lock_unfinished(tournament)
    if tournament.final_id is None:
        raise TournamentRefusal(_("Open the final first."))
    seating.reseat(tournament, now)
    if started := finals.start_final(tournament.final_id, now):
        audit.record(actor, audit_actions.STARTED_FINAL, tournament)
    return started


def confirm(actor: Player, tournament: Tournament, now: datetime) -> bool:
    """Places and points are stored first, in steps. Nothing reads them until the last step."""
    with bulk_work.whole():
        if lock(tournament).confirmed_at:
            return False
        before = watching.fingerprint(tournament.pk)
        standings = table(lock_unfinished(tournament), now)
        _require_all_judged(standings)
        if standings.final and not standings.final.race.settled_at:
            raise TournamentRefusal(_("The final is not over yet."))
        _store(standings)
        with bulk_work.step():
            is_current = watching.fingerprint(tournament.pk) == before
            if is_current:
                _make_official(actor, standings)
        if not is_current:
            raise TournamentRefusal(_("The standings have just changed. Look, and confirm again."))
    return True


def _make_official(actor: Player, standings: Table) -> None:
    tournament = standings.tournament
    tournament.confirmed_at = standings.now
    tournament.has_podium = sum(row.place is not None for row in standings.rows) > 1
    tournament.save(update_fields=["confirmed_at", "has_podium"])
    _store_podium(standings)
    audit.record(actor, audit_actions.CONFIRMED, tournament, entrants=len(standings.rows))
    telling.tell_places(tournament, standings.now)


def _require_all_judged(standings: Table) -> None:
    if not standings.rounds_are_settled:
        raise TournamentRefusal(_("A round is still open, or someone is still playing one."))
    if games_to_review(standings.tournament).filter(session__verdict=Verdict.HELD).exists():
        raise TournamentRefusal(_("A game is held. Approve or disqualify it first."))


def _store(standings: Table) -> None:
    tournament = standings.tournament
    places = {row.entrant_id: row.place if row.is_active else None for row in standings.everyone}
    set_column(Entrant, "place", places)
    attempts = Attempt.objects.filter(round__tournament=tournament).values_list("pk", flat=True)
    games = (game for row in standings.everyone for game in row.games if game)
    set_column(Attempt, "points", dict.fromkeys(attempts) | {g.attempt_id: g.points for g in games})


def award_podium(tournament: Tournament, now: datetime) -> None:
    """Again, after something has moved the places. Call it inside a transaction."""
    if (tournament := lock(tournament)).confirmed_at:
        standings = table(tournament, now)
        _store_podium(standings)
        telling.correct_places(tournament, {row.player_id: row.place for row in standings.everyone})


def _store_podium(standings: Table) -> None:
    tournament = standings.tournament
    Tournament.objects.filter(pk=tournament.pk).update(team_scores=standings.team_scores)
    best = [row.entrant_id for row in standings.everyone if row.is_among_best(PODIUM)]
    tournament.entrants.filter(is_on_podium=True).update(is_on_podium=False)
    tournament.entrants.filter(pk__in=best).update(is_on_podium=tournament.has_podium)


def keep_team_games(player: Player) -> None:
    """Before their erasure, so that a later verdict scores the teams from the same games."""
    entered = Tournament.objects.filter(entrants__player=player, confirmed_at__isnull=False)
    for found in entered.exclude(teams=[]):
        with transaction.atomic():
            tournament = lock(found)
            kept = {
                str(row.entrant_id): team_games(row)
                for row in table(tournament, timezone.now()).everyone
                if row.player_id == player.pk and row.confirmed_place
            }
            # An erasure that was cut short has already kept the games that it deleted.
            tournament.erased_games = kept | tournament.erased_games
            tournament.save(update_fields=["erased_games"])


@transaction.atomic
def reopen(actor: Player, tournament: Tournament, reason: str) -> bool:
    """The results are provisional again, and the podium's badges are withdrawn meanwhile."""
    confirmed = Tournament.objects.filter(pk=tournament.pk, confirmed_at__isnull=False)
    if changed := confirmed.update(confirmed_at=None, erased_games={}):
        tournament.entrants.update(place=None, is_on_podium=False)
        telling.take_back(tournament, Notice.Code.TOURNAMENT_CONFIRMED)
        audit.record(actor, audit_actions.REOPENED, tournament, reason)
    return bool(changed)


@transaction.atomic
def cancel(actor: Player, tournament: Tournament, reason: str, now: datetime) -> bool:
    if lock(tournament).cancelled_at:
        return False
    tournament = lock_unfinished(tournament)
    judging.close_now(tournament.rounds.all(), now)
    if tournament.final and not tournament.final.settled_at:
        moderation.call_off(actor, tournament.final, now, reason)
    tournament.cancelled_at = now
    tournament.save(update_fields=["cancelled_at"])
    audit.record(actor, audit_actions.CANCELLED_TOURNAMENT, tournament, reason)
    players = Player.objects.filter(tournament_entries__tournament=tournament)
    telling.tell(players, Notice.Code.TOURNAMENT_CANCELLED, tournament)
    return True
