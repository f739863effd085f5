from datetime import date, datetime

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.formats import dated
from games import days
from games.engine.cards import Deck
from games.engine.moves import HINT, Move
from games.engine.variants import VARIANTS, Variant
from games.models import VERDICTS_THAT_COUNT, GameSession, Occasion
from games.services.starting import Browser
from games.sprints import dealer, selectors
from games.sprints.errors import NoHints
from games.sprints.models import DURATION, SPRINT, Period, Run
from games.sprints.services import bests, starting

FIELD_SIZE = 20


class Sprint(Occasion):
    code = kind = SPRINT
    time_limit = DURATION
    time_is_up = _("Time is up: a sprint lasts three minutes.")
    page_label = _("The sprint leaderboard")
    # A guest's is, until they sign up.
    moot = Q(player__username=None)
    has_one_deal = has_penalties = False
    starts_on_request = True

    @classmethod
    def start(cls, player: Player, variant: Variant, browser: Browser) -> GameSession:
        return starting.start(player, variant, browser)

    @classmethod
    def disguises(cls, deal: Run) -> bool:
        return False

    @property
    def deck(self) -> Deck:
        return self.deck_after(0)

    def deck_after(self, deals_won: int) -> Deck:
        return dealer.deck_after(self.session.variant, self.seed, deals_won)

    def is_ready(self) -> bool:
        return dealer.is_ready(self.session.variant, self.seed, self.session.deals_behind)

    def after_move(self) -> None:
        if not self.session.finished:
            dealer.deal_ahead(self.session.variant, self.seed, self.session.deals_behind)

    def check(self, move: Move) -> None:
        if move == HINT:
            raise NoHints(_("A sprint has no hints."))

    @cached_property
    def deal(self) -> Run:
        return Run.objects.get(session=self.session)

    @property
    def field(self) -> QuerySet[GameSession]:
        """Other cards, but the same levels in the same order."""
        top = selectors.listed(self.session.variant, Period.ALL, self._began_on)
        games = top.order_by(*selectors.ORDER).values_list("run__session", flat=True)
        return GameSession.objects.filter(pk__in=list(games[:FIELD_SIZE]))

    @property
    def title(self) -> str:
        return _("%(game)s sprint, %(day)s") % {
            "game": VARIANTS[self.session.variant].name,
            "day": dated(self._began_on, "1 January 2027"),
        }

    @property
    def page(self) -> str:
        return reverse("sprint-board", args=[self.session.variant])

    def is_open_to(self, viewer: Player | None) -> bool:
        game = self.session
        is_ranked = game.player.is_active and not game.player.is_guest
        return is_ranked and game.verdict in VERDICTS_THAT_COUNT

    def lock_for_verdict(self) -> None:
        bests.lock(self.session.player_id)

    def follow_verdict(self, now: datetime) -> None:
        bests.refresh(self.deal.player_id, self.session.variant, now)

    @property
    def _began_on(self) -> date:
        return days.day_at(self.session.started_at)
