"""Notices to a tournament's entrants."""

from collections.abc import Iterable

from accounts.models import Notice, Player
from accounts.services import notices
from leaderboards.tournaments.models import Tournament


def tell(players: Iterable[Player], code: Notice.Code, about: Tournament, **more: object) -> None:
    notices.leave_for_all(players, code, tournament=str(about.id), name=about.name, **more)


def take_back(tournament: Tournament, *codes: Notice.Code, **which: object) -> None:
    """Deletes unread notices that are no longer true."""
    Notice.objects.filter(code__in=codes, data__tournament=str(tournament.id), **which).delete()
