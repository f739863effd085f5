"""A player may choose a practice deck, and one can be built to keep the solver busy."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.utils.translation import gettext_lazy as _

from games.engine import plans
from games.engine.errors import SearchTooLong
from games.errors import TooTangled
from games.models import GameSession

# For one request. 99 shuffles in 100 are solved in about a hundred steps or fewer.
MOST_STEPS = 10_000


@contextmanager
def search_limit(session: GameSession) -> Iterator[None]:
    """A contest's deal is the server's own shuffle, so its hints and review are never refused."""
    try:
        with nullcontext() if session.occasion.is_contest else plans.limited_to(MOST_STEPS):
            yield
    except SearchTooLong:
        raise TooTangled(_("This deck would take too long to solve here.")) from None
