from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from games import days
from games.engine.variants import Variant
from games.selectors.challenges import days_that_do_not_count
from games.selectors.statistics import Streak, day_streak
from leaderboards.models import Entry
from leaderboards.selectors.boards import Row
from leaderboards.selectors.counting import Field

RECENT = 10
PODIUM = (1, 2, 3)


@dataclass(frozen=True)
class Profile:
    player: Player
    played: int
    streak: Streak
    # How many settled days ended in first, second and third place.
    podiums: list[int]
    recent: list[Row]


def profile(player: Player, variant: Variant, now: datetime) -> Profile:
    """What anyone may see: listed results only."""
    entries = player.entries.filter(listed=True, challenge__variant=variant.id)
    won_on = dict(entries.values_list("challenge__date", "won"))
    placed = entries.filter(final__rank__in=PODIUM, final__points__gt=0)
    places = list(placed.values_list("final__rank", flat=True))
    recent = entries.select_related("challenge", "final").order_by("-challenge__date")[:RECENT]
    return Profile(
        player,
        played=len(won_on),
        streak=day_streak(won_on, days.day_at(now), days_that_do_not_count()[variant.id]),
        podiums=[places.count(place) for place in PODIUM],
        recent=[Row(_rank(entry), entry) for entry in recent],
    )


def _rank(entry: Entry) -> int:
    return entry.final.rank if hasattr(entry, "final") else Field(entry.challenge).rank_of(entry)
