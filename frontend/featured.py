"""Which games are on the day's screen. The others are a step further in."""

from games.engine.variants import VARIANTS
from leaderboards.progress.selectors.afterwards import Daily

FEATURED = [VARIANTS[id_] for id_ in ("tens", "tens-open") if id_ in VARIANTS]
FURTHER = [variant for variant in VARIANTS.values() if variant not in FEATURED]


def in_sight(dailies: list[Daily]) -> list[Daily]:
    """The featured ones, and then any other whose clock is running."""
    featured = [daily for daily in dailies if daily.variant in FEATURED]
    return featured + [daily for daily in dailies if daily.is_running and daily not in featured]


def next_of(dailies: list[Daily]) -> Daily | None:
    """The one that gets the main button. A running clock comes first."""
    left = [daily for daily in dailies if not daily.is_finished]
    return min(left, key=lambda daily: not daily.is_running, default=None)
