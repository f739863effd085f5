"""Entering, and beginning a round. Its moves take the same path as any other game's."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from games import teams
from games.models import GameSession
from games.services.starting import Browser, start_game
from leaderboards.errors import AccountNeeded
from leaderboards.tournaments.errors import TournamentRefusal
from leaderboards.tournaments.models import MOST_ENTRANTS, ROUND, Entrant, Round, Tournament
from leaderboards.tournaments.selectors.tournaments import attempt_in, entrant_in, may_enter
from leaderboards.tournaments.services.locking import lock

NOT_OPEN = {
    "coming": _("This round has not opened yet."),
    "closed": _("This round has closed."),
    "void": _("This round is void."),
}


def enter(player: Player | None, tournament: Tournament, now: datetime, team: str = "") -> Entrant:
    """Entering again changes only their team, where they pick it, and until they have played."""
    player = _allowed_in(player, tournament)
    picked = teams.named(team, tournament.teams) if team and tournament.picks_teams else None
    entrant = entrant_in(tournament, player) or _add_entrant(player, tournament, now, picked)
    if picked not in (None, entrant.team):
        unplayed = tournament.entrants.filter(pk=entrant.pk, attempts=None)
        if tournament.is_over or not unplayed.update(team=picked):
            raise TournamentRefusal(_("You cannot change teams once you have played."))
    return entrant


def _allowed_in(player: Player | None, tournament: Tournament) -> Player:
    if player is None or player.is_guest:
        raise AccountNeeded(_("A tournament needs an account, so that everyone has one attempt."))
    if not may_enter(player, tournament):
        raise TournamentRefusal(_("This tournament is for the members of its league."))
    return player


@transaction.atomic
def _add_entrant(
    player: Player, tournament: Tournament, now: datetime, team: int | None = None
) -> Entrant:
    lock(tournament)
    if not tournament.rounds.filter(closes_at__gt=now, settled_at=None).exists():
        raise TournamentRefusal(_("It is too late to enter: the last round has closed."))
    if tournament.entrants.exclude(player=player).count() >= MOST_ENTRANTS:
        raise TournamentRefusal(
            ngettext_lazy(
                "This tournament is full: it has %(most)d entrant.",
                "This tournament is full: it has %(most)d entrants.",
                "most",
            ),
            most=MOST_ENTRANTS,
        )
    if team is None and tournament.teams:
        team = teams.smallest(tournament.teams, tournament.entrants.values_list("team", flat=True))
    entry = {"entered_at": now, "team": team}
    return tournament.entrants.get_or_create(player=player, defaults=entry)[0]


def start(player: Player | None, round_: Round, browser: Browser) -> tuple[GameSession, bool]:
    """The player's one attempt, and whether it began just now. It enters them if need be."""
    if attempt := attempt_in(round_, player):
        return attempt.session, False
    # Read before the transaction, which on SQLite every move waits for.
    player = _allowed_in(player, round_.tournament)
    return _begin(player, entrant_in(round_.tournament, player), round_, browser)


@transaction.atomic
def _begin(
    player: Player, entrant: Entrant | None, round_: Round, browser: Browser
) -> tuple[GameSession, bool]:
    entrant = entrant or _add_entrant(player, round_.tournament, timezone.now())
    if entrant.is_disqualified:
        raise TournamentRefusal(_("You have been disqualified from this tournament."))
    # Settling takes this lock too, so no game begins once the seed is out.
    round_ = Round.objects.select_for_update(no_key=True).get(pk=round_.pk)
    if attempt := attempt_in(round_, player):
        return attempt.session, False
    # Read only now, so that no wait for a lock is on the player's clock.
    now = timezone.now()
    if why_not := NOT_OPEN.get(round_.state(now)):
        raise TournamentRefusal(why_not)
    session = start_game(entrant.player_id, ROUND, round_, now, browser)
    round_.attempts.create(entrant=entrant, session=session)
    return session, True
