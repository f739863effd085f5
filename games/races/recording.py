from typing import NamedTuple

from games.models import GameSession
from games.selectors.timelines import Pace


class Recording(NamedTuple):
    """A finished game to race against."""

    session: GameSession
    pace: list[Pace]
    # Of its deal, if that is public and new to the racer.
    seed: str | None
