"""A league's past: its champions, and its members' records against each other."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from accounts.models import Player
from games.engine.variants import Variant
from games.models import Challenge
from leaderboards.models import Championship, Entry, League
from leaderboards.selectors.leagues import members

CHAMPIONS_SHOWN = 12
RIVALRY_DAYS = 60


class Rivalry(NamedTuple):
    rival: Player
    # The days on which the player did better, and worse.
    ahead: int
    behind: int


def past_champions(league: League, variant: Variant) -> list[Championship]:
    crowns = league.championships.filter(season__variant=variant.id, player__is_active=True)
    latest = crowns.select_related("season", "player").order_by("-season__start", "player")
    return list(latest[:CHAMPIONS_SHOWN])


def rivalries(league: League, player: Player, variant: Variant, today: date) -> list[Rivalry]:
    """Over the recent dailies that both played. The most played come first."""
    recent = Challenge.objects.filter(
        variant=variant.id, date__gt=today - timedelta(days=RIVALRY_DAYS), void_reason=""
    )
    entries = Entry.objects.filter(listed=True, superseded=False)
    own = dict(
        entries.filter(challenge__in=recent, player=player).values_list("challenge", "sort_key")
    )
    theirs = entries.filter(challenge__in=own, player__in=members(league))
    ahead, behind = Counter[int](), Counter[int]()
    for challenge_id, rival_id, key in theirs.values_list("challenge", "player", "sort_key"):
        ahead[rival_id] += own[challenge_id] < key
        behind[rival_id] += own[challenge_id] > key
    met = members(league).filter(pk__in=ahead + behind)
    found = [Rivalry(rival, ahead[rival.pk], behind[rival.pk]) for rival in met]
    return sorted(found, key=lambda rivalry: -(rivalry.ahead + rivalry.behind))
