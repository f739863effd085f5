from datetime import datetime

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import GameSession, Occasion
from games.races.occasions import Racing
from leaderboards.tournaments.errors import TournamentRefusal
from leaderboards.tournaments.models import ROUND, Round, Tournament
from leaderboards.tournaments.selectors import tournaments
from leaderboards.tournaments.services import finishing, judging, seating
from leaderboards.tournaments.services.locking import lock


class InATournament(Occasion):
    """Its games are as private as it is, its organiser judges them, and its entrants are rivals."""

    @cached_property
    def tournament(self) -> Tournament | None:
        raise NotImplementedError

    def is_open_to(self, viewer: Player | None) -> bool:
        return not self.is_private_from(viewer) and super().is_open_to(viewer)

    def is_private_from(self, viewer: Player | None) -> bool:
        return not (self.tournament and tournaments.visible_to(viewer).contains(self.tournament))

    def is_run_by(self, actor: Player) -> bool:
        return bool(self.tournament and tournaments.may_run(actor, self.tournament))

    def is_rival(self, actor: Player) -> bool:
        return bool(self.tournament and tournaments.competes_in(actor, self.tournament))

    def lock_for_verdict(self) -> None:
        if self.tournament and not tournaments.competes_in(
            self.session.player, lock(self.tournament)
        ):
            raise TournamentRefusal(
                _("This player is disqualified from the whole tournament. Restore them first.")
            )
        super().lock_for_verdict()

    def follow_verdict(self, now: datetime) -> None:
        super().follow_verdict(now)
        if self.tournament:
            seating.reseat(self.tournament, now)
            finishing.award_podium(self.tournament, now)


class RoundGame(InATournament):
    code = kind = ROUND
    time_is_up = _("Time is up: a round's game may last 10 minutes.")
    page_label = _("The tournament")
    moot = Q(round_attempt__round__void_reason__gt="") | Q(
        round_attempt__round__tournament__cancelled_at__isnull=False
    )
    shows_judges_early = True

    @cached_property
    def deal(self) -> Round:
        return Round.objects.select_related("tournament").get(pk=str(self.session.deal_id))

    @cached_property
    def tournament(self) -> Tournament:
        return self.deal.tournament

    @property
    def field(self) -> QuerySet[GameSession]:
        return GameSession.objects.filter(round_attempt__round=self.session.deal_id)

    @property
    def title(self) -> str:
        return _("%(name)s, round %(number)d") % {
            "name": self.tournament,
            "number": self.deal.number,
        }

    @property
    def page(self) -> str:
        return reverse("tournament", args=[self.deal.tournament_id])

    def show_deal_to(self, actor: Player, now: datetime) -> None:
        judging.look_at(actor, self.deal, now)

    def has_shown_deal_to(self, actor: Player) -> bool:
        return self.deal.sightings.filter(player=actor).exists()


class Final(InATournament, Racing):
    code = "final"

    @cached_property
    def tournament(self) -> Tournament | None:
        """None if this final was cancelled, and another has taken its place."""
        return Tournament.objects.filter(final=self.session.deal_id).first()

    @property
    def title(self) -> str:
        return (
            _("%(name)s, the final") % {"name": self.tournament}
            if self.tournament
            else super().title
        )
