"""What a game belongs to. All that differs between kinds of game is asked of its Occasion.

An app declares its own in `occasions.py`. The defaults are those of a contest on a fresh deal.
"""

from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from games.engine.cards import Deck
from games.engine.moves import Move
from games.engine.seeds import deck_from_seed
from games.engine.variants import Variant

if TYPE_CHECKING:
    from games.models.sessions import GameSession

# By code.
OCCASIONS: dict[str, type["Occasion"]] = {}

# Every move needs its deck again.
_deck_from_seed = lru_cache(maxsize=1024)(deck_from_seed)


class Deal(Protocol):
    """The row that the games of one contest share, such as a Challenge or a Race."""

    pk: Any
    variant: Any
    seed: Any
    # Once this is set, nobody can ever play it. Its seed and its replays are then public.
    settled_at: Any

    @property
    def commitment(self) -> str: ...

    @property
    def name_in_commitment(self) -> str: ...

    @property
    def label(self) -> str:
        """The same in every language, for the audit log."""


class Occasion:
    # Stored with each session.
    code: ClassVar[str]
    # The API's word for it.
    kind: ClassVar[str]
    # Whether undealt cards are kept from the player, and the game comes before the referee.
    is_contest: ClassVar[bool] = True
    time_limit: ClassVar[timedelta] = timedelta(minutes=10)
    # What a move after the deadline is told.
    time_is_up: ClassVar[StrOrPromise] = _("Time is up: a game may last 10 minutes.")
    # On the button that leads to `page`.
    page_label: ClassVar[StrOrPromise]
    # Its sessions that no verdict could make count. They stay out of the review queue.
    moot: ClassVar[Q] = Q(pk__in=[])
    # Whether a judge may be shown an unsettled deal, and so play it unranked.
    shows_judges_early: ClassVar[bool] = False
    # If not, a won deal is followed by `deck_after`, `cleared` adds up, and there is no review.
    has_one_deal: ClassVar[bool] = True
    # Whether undos and hints add to the score.
    has_penalties: ClassVar[bool] = True
    # Whether `POST sessions/` takes its code as a flag, and then calls `start`.
    starts_on_request: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "code" in vars(cls):
            OCCASIONS[cls.code] = cls

    def __init__(self, session: "GameSession") -> None:
        self.session = session

    @classmethod
    def start(cls, player: Player, variant: Variant, browser: Any) -> "GameSession":
        """In the moves' lane, and inside a transaction. `browser` is for `start_game`."""
        raise NotImplementedError

    # Every move asks these, so they make no query.

    @property
    def seed(self) -> str:
        return self.session.seed

    @property
    def deck(self) -> Deck:
        """Before any disguise."""
        return _deck_from_seed(self.seed)

    def deck_after(self, deals_won: int) -> Deck:
        """In a game of many deals, each of which clears the whole pack."""
        raise NotImplementedError

    def is_ready(self) -> bool:
        """If not, a move has more to do than the others of its batch, and is made after them."""
        return True

    def check(self, move: Move) -> None:
        """Raises a Refusal for a move that the rules allow and the occasion does not."""

    @property
    def day(self) -> date | None:
        """The day that the game counts for."""
        return None

    @property
    def deadline(self) -> datetime | None:
        """Before any time is given back. The session's own `deadline` is the one that counts."""
        return self.session.started_at + self.time_limit

    def after_move(self) -> None:
        """After each change to the game. It may come just after the commit."""

    def after_finish(self) -> None:
        """Inside the transaction that finishes the game."""

    # The deal, and who may see the game.

    @classmethod
    def disguises(cls, deal: Any) -> bool:
        return True

    @cached_property
    def deal(self) -> Deal:
        raise NotImplementedError

    @property
    def field(self) -> "QuerySet[GameSession]":
        """The games on the same deal that this one is compared with."""
        raise NotImplementedError

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def page(self) -> str:
        """The address at which the game's result is shown."""
        raise NotImplementedError

    @property
    def player_name(self) -> str:
        return str(self.session.player)

    def is_open_to(self, viewer: Player | None) -> bool:
        """Whether someone else may see its result and report it, and in time watch its replay."""
        return self.session.player.is_active

    def is_private_from(self, viewer: Player | None) -> bool:
        """Whether they may not even learn that there is such a game."""
        return False

    # What the referee asks: see games/fair_play.

    def is_run_by(self, actor: Player) -> bool:
        """Whether they judge it, though they are no moderator."""
        return False

    def is_rival(self, actor: Player) -> bool:
        """Whether they would gain by its being disqualified."""
        return False

    def show_deal_to(self, actor: Player, now: datetime) -> None:
        raise NotImplementedError

    def has_shown_deal_to(self, actor: Player) -> bool:
        return False

    def lock_for_verdict(self) -> None:
        """Takes the locks that `follow_verdict` needs, before the verdict is written."""

    def follow_verdict(self, now: datetime) -> None:
        """Brings whatever is stored about places into line, in the verdict's transaction."""
