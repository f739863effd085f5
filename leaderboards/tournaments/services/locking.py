"""Whatever changes a tournament, other than a move, takes its lock first."""

from django.utils.translation import gettext_lazy as _

from leaderboards.tournaments.errors import TournamentRefusal
from leaderboards.tournaments.models import Tournament


def lock(tournament: Tournament) -> Tournament:
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)


def lock_unfinished(tournament: Tournament) -> Tournament:
    tournament = lock(tournament)
    if tournament.cancelled_at:
        raise TournamentRefusal(_("This tournament has been cancelled."))
    if tournament.confirmed_at:
        raise TournamentRefusal(_("The results are confirmed. Reopen them first."))
    return tournament
