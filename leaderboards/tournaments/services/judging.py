"""What an organiser decides about rounds and entrants. The caller checks who may.

Each goes in the audit log. Asking for what is already so changes nothing, and returns False.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Least
from django.utils.translation import gettext_lazy as _

from accounts.models import Notice, Player
from accounts.services import audit
from games.fair_play.selectors import self_interest
from games.fair_play.services.judging import bar_all, lift_bar
from games.models import Verdict
from games.races.services import finals
from games.services.publishing import winnable_seed
from leaderboards.tournaments import audit_actions
from leaderboards.tournaments.errors import TournamentRefusal
from leaderboards.tournaments.models import Entrant, Round
from leaderboards.tournaments.selectors.standings import final_of
from leaderboards.tournaments.selectors.tournaments import competes_in, games_of
from leaderboards.tournaments.services import seating, telling
from leaderboards.tournaments.services.locking import lock_unfinished

SHORTEST_REPLACEMENT = timedelta(minutes=15)


@transaction.atomic
def set_disqualified(
    actor: Player, entrant: Entrant, reason: str, now: datetime, *, disqualified: bool
) -> bool:
    tournament = lock_unfinished(entrant.tournament)
    verdict = Verdict.DISQUALIFIED if disqualified else Verdict.APPROVED
    is_rival = competes_in(actor, tournament)
    if refusal := self_interest(actor, entrant.player_id, verdict, is_rival=is_rival):
        raise refusal
    row = Entrant.objects.filter(pk=entrant.pk, is_disqualified=not disqualified)
    if changed := row.update(is_disqualified=disqualified):
        if tournament.final_id:
            finals.set_barred(tournament.final_id, entrant.player_id, is_barred=disqualified)
        (bar_all if disqualified else lift_bar)(actor, games_of(entrant), reason, now)
        codes = Notice.Code.TOURNAMENT_RESTORED, Notice.Code.TOURNAMENT_DISQUALIFIED
        telling.take_back(tournament, *codes, player=entrant.player)
        telling.tell([entrant.player], codes[disqualified], tournament)
        action = (
            audit_actions.DISQUALIFIED_ENTRANT if disqualified else audit_actions.RESTORED_ENTRANT
        )
        audit.record(actor, action, tournament, reason, entrant.player)
        seating.reseat(tournament, now)
    return bool(changed)


@transaction.atomic
def look_at(actor: Player, round_: Round, now: datetime) -> None:
    """From now on the actor may watch the round's games, and plays it unranked."""
    if (
        not round_.settled_at
        and round_.sightings.get_or_create(player=actor, defaults={"at": now})[1]
    ):
        audit.record(actor, audit_actions.SAW_ROUND, round_.tournament, number=round_.number)


@transaction.atomic
def close_round(actor: Player, round_: Round, reason: str, now: datetime) -> bool:
    """Games that have begun go on to their end."""
    tournament = lock_unfinished(round_.tournament)
    if round_.state(now) == "coming":
        raise TournamentRefusal(_("This round has not opened yet. Void it instead."))
    if changed := Round.objects.filter(pk=round_.pk, closes_at__gt=now).update(closes_at=now):
        audit.record(actor, audit_actions.CLOSED_ROUND, tournament, reason, number=round_.number)
    return bool(changed)


def void_round(actor: Player, round_: Round, reason: str, now: datetime, *, replace: bool) -> bool:
    seed = winnable_seed(round_.rules) if replace else ""
    with transaction.atomic():
        tournament = lock_unfinished(round_.tournament)
        if replace and final_of(tournament, now):
            raise TournamentRefusal(_("The finalists are chosen, so a round can only be voided."))
        round_.refresh_from_db()
        if round_.void_reason:
            return False
        close_now(tournament.rounds.filter(pk=round_.pk), now, void_reason=reason)
        if replace:
            _add_replacement(round_, seed, now)
        action = audit_actions.REPLACED_ROUND if replace else audit_actions.VOIDED_ROUND
        audit.record(actor, action, tournament, reason, number=round_.number)
        code = Notice.Code.ROUND_REPLACED if replace else Notice.Code.ROUND_VOIDED
        players = Player.objects.filter(tournament_entries__attempts__round=round_)
        telling.tell(players, code, tournament, number=round_.number)
        seating.reseat(tournament, now)
    return True


def close_now(rounds: QuerySet[Round], now: datetime, **fields: object) -> None:
    rounds.update(opens_at=Least("opens_at", now), closes_at=Least("closes_at", now), **fields)


def _add_replacement(old: Round, seed: str, now: datetime) -> None:
    """One that has not opened keeps its times. Any other opens now, for as long as the old one."""
    opens_at = max(old.opens_at, now)
    length = old.closes_at - old.opens_at
    old.tournament.rounds.create(
        number=old.number,
        variant=old.variant,
        seed=seed,
        opens_at=opens_at,
        closes_at=opens_at + (length if opens_at > now else max(length, SHORTEST_REPLACEMENT)),
    )
