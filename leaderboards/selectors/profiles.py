from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from games import days
from games.engine.variants import Variant
from games.selectors.statistics import Streak, day_streak, days_skipped
from leaderboards.selectors.boards import Row
from leaderboards.selectors.counting import Field
from leaderboards.selectors.results import PUBLIC
from leaderboards.selectors.vacancies import day_rank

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
    entries = public.filter(listed=True).annotate(rank=day_rank())
    placed = entries.filter(rank__in=PODIUM, final__points__gt=0)
    places = list(placed.values_list("rank", flat=True))
    recent = entries.select_related("challenge").order_by("-challenge__date")[:RECENT]
    return Profile(
        player,
        played=len(won_on),
        streak=day_streak(won_on, days.day_at(now), days_skipped(player, now)[variant.id]),
        podiums=[places.count(place) for place in PODIUM],
        recent=[
            Row(entry.rank or Field(entry.challenge).rank_of(entry), entry) for entry in recent
        ],
    )
