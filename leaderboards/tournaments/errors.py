from django.utils.translation import gettext_lazy as _

from core.errors import Refusal


class NoSuchTournament(Refusal):
    """Also for a league's tournament, to someone outside the league."""

    code, status = "not_found", 404

    def __init__(self) -> None:
        super().__init__(_("No tournament that is open to you has that address."))


class NotTheOrganiser(Refusal):
    code, status = "not_the_organiser", 403


class TournamentRefusal(Refusal):
    code, status = "tournament_refused", 409
