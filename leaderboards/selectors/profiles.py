from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from games import days
from games.engine.variants import Variant
from games.selectors.statistics import Streak, day_streak, days_skipped
from leaderboards.models import Entry
from leaderboards.selectors.boards import Row
from leaderboards.selectors.counting import Field
from leaderboards.selectors.results import PUBLIC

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
    """What anyone may see. Days played as a guest count, though they have no rank."""
    public = player.entries.filter(PUBLIC, challenge__variant=variant.id, superseded=False)
    won_on = dict(public.values_list("challenge__date", "won"))
    entries = public.filter(listed=True)
    placed = entries.filter(final__rank__in=PODIUM, final__points__gt=0)
    places = list(placed.values_list("final__rank", flat=True))
    recent = entries.select_related("challenge", "final").order_by("-challenge__date")[:RECENT]
    return Profile(
        player,
        played=len(won_on),
        streak=day_streak(won_on, days.day_at(now), days_skipped(player, now)[variant.id]),
        podiums=[places.count(place) for place in PODIUM],
        recent=[Row(_rank(entry), entry) for entry in recent],
    )


def _rank(entry: Entry) -> int:
    return entry.final.rank if hasattr(entry, "final") else Field(entry.challenge).rank_of(entry)
