from datetime import datetime

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import GameSession, Occasion
from games.races import news
from games.races.models import HEAT_TIME_LIMIT, Race, Role
from games.races.selectors import hosted, races
from games.races.services import settling
from games.races.services.locking import lock, note_change


class Racing(Occasion):
    code = kind = "race"
    time_is_up = _("Time is up: a racer has 10 minutes.")
    page_label = _("The race")
    moot = Q(seats__role=Role.SUPERSEDED) | Q(
        seats__role=Role.RACING, seats__race__cancelled_at__isnull=False
    )

    def after_move(self) -> None:
        assert self.session.deal_id
        news.announce(self.session.deal_id)

    @classmethod
    def disguises(cls, deal: Race) -> bool:
        # Friends share one board to talk about. Where it counts, a second seat must not show it.
        return deal.rated or not deal.is_live

    @cached_property
    def deal(self) -> Race:
        return Race.objects.get(pk=str(self.session.deal_id))

    @property
    def field(self) -> QuerySet[GameSession]:
        return GameSession.objects.filter(seats__race=self.session.deal_id, seats__role=Role.RACING)

    @property
    def title(self) -> str:
        return _("%(game)s race %(id)s") % {
            "game": self.deal.rules.name,
            "id": str(self.deal.id)[:8],
        }

    @property
    def page(self) -> str:
        return reverse("race-result", args=[self.session.deal_id])

    @property
    def player_name(self) -> str:
        seat = self.session.seats.exclude(role=Role.RECORDING).first()
        return seat.name if seat else super().player_name

    def is_rival(self, actor: Player) -> bool:
        return self.deal.racers.filter(player=actor, role=Role.RACING).exists()

    def lock_for_verdict(self) -> None:
        lock(self.deal.pk)

    def follow_verdict(self, now: datetime) -> None:
        race = lock(self.deal.pk)
        if race.decided_at:
            settling.store_places(races.standings(race, now))
        else:
            note_change(race)


class InAHeat(Racing):
    code = "heat"
    time_limit = HEAT_TIME_LIMIT
    time_is_up = _("Time is up: a heat lasts 3 minutes.")
    page_label = _("The room")

    def after_move(self) -> None:
        """A room's streams need no word of it."""

    @classmethod
    def disguises(cls, deal: Race) -> bool:
        return True

    @property
    def title(self) -> str:
        about = {"game": self.deal.rules.name, "number": self.deal.number}
        return _("%(game)s, heat %(number)d of a hosted room") % about

    @property
    def page(self) -> str:
        return reverse("room-results", args=[self.deal.room])

    @property
    def player_name(self) -> str:
        return hosted.name_in(self.deal.room, self.session.player_id) or super().player_name
