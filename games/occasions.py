from datetime import date, datetime

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import signals
from games.engine.cards import Deck
from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS
from games.models import DAILY, PRACTICE, VERDICTS_THAT_COUNT, Challenge, GameSession, Occasion
from games.selectors.challenges import has_seen
from games.services import editing
from games.wording import on_day


class Practice(Occasion):
    code = kind = PRACTICE
    is_contest = False
    page_label = _("Your statistics")

    @property
    def deck(self) -> Deck:
        return tuple(self.session.practice_deck.split())

    @property
    def deadline(self) -> datetime | None:
        return None

    @property
    def field(self) -> QuerySet[GameSession]:
        return GameSession.objects.none()

    @property
    def title(self) -> str:
        return VARIANTS[self.session.variant].name

    @property
    def page(self) -> str:
        return reverse("statistics", args=[self.session.variant], query={"mode": "practice"})

    def is_open_to(self, viewer: Player | None) -> bool:
        return False


class Orphan(Practice):
    """A game of a round that was deleted with its league, as only older releases did."""

    code, kind = "orphan", "round"

    @property
    def deck(self) -> Deck:
        return deck_from_seed(self.seed)

    @property
    def deadline(self) -> datetime:
        return self.session.started_at + self.time_limit


class Daily(Occasion):
    """Everyone plays it, staff too, so nobody counts as a rival."""

    code = kind = DAILY
    time_is_up = _("Time is up: this daily closed 15 minutes after midnight.")
    page_label = _("The result")
    # A guest's is, until they sign up.
    moot = Q(entry__as_guest=True) | Q(superseded=True)
    shows_judges_early = True

    @cached_property
    def deal(self) -> Challenge:
        assert self.session.challenge
        return self.session.challenge

    @property
    def seed(self) -> str:
        return self.deal.seed

    @property
    def day(self) -> date:
        return self.deal.date

    @property
    def deadline(self) -> datetime:
        return self.deal.deadline

    def after_finish(self) -> None:
        signals.daily_finished.send(GameSession, session=self.session)

    @classmethod
    def disguises(cls, deal: Challenge) -> bool:
        return deal.disguised

    @property
    def field(self) -> QuerySet[GameSession]:
        return self.deal.sessions.filter(entry__listed=True)

    @property
    def title(self) -> str:
        return on_day(self.deal.rules.name, self.day)

    @property
    def page(self) -> str:
        return reverse("result", args=[self.session.id])

    def is_open_to(self, viewer: Player | None) -> bool:
        game = self.session
        seen = self.deal.exposures.filter(player=game.player_id, at__lte=game.finished_at)
        return game.player.is_active and game.verdict in VERDICTS_THAT_COUNT and not seen.exists()

    def show_deal_to(self, actor: Player, now: datetime) -> None:
        editing.look_at_deal(actor, self.deal, now)

    def has_shown_deal_to(self, actor: Player) -> bool:
        return has_seen(actor, self.deal)

    def follow_verdict(self, now: datetime) -> None:
        signals.daily_judged.send(GameSession, session=self.session, now=now)
