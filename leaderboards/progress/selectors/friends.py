"""How a player's league mates have done at one daily."""

from collections import defaultdict
from dataclasses import dataclass

from accounts.models import Player
from games.models import Challenge
from leaderboards.models import Entry, League, Membership
from leaderboards.selectors.boards import Row
from leaderboards.selectors.leagues import leagues_of
from leaderboards.selectors.paging import with_ranks

TOP_SHOWN = 5


@dataclass(frozen=True)
class LeagueDay:
    league: League
    # The best few, and the player's own row.
    rows: list[Row]
    played: int
    members: int
    # Names.
    yet_to_play: list[str]


def league_days(player: Player, challenge: Challenge) -> list[LeagueDay]:
    """Three queries, however many leagues. Those where most have played come first."""
    leagues = list(leagues_of(player))
    if not leagues:
        return []
    memberships = Membership.objects.filter(league__in=leagues, player__is_active=True)
    names = defaultdict[object, dict[int, str]](dict)
    for league_id, player_id, name in memberships.order_by("pk").values_list(
        "league", "player", "player__username"
    ):
        names[league_id][player_id] = name or ""
    entries = Entry.objects.filter(
        challenge=challenge, superseded=False, player__in=memberships.values("player")
    )
    results = list(entries.select_related("player").order_by("sort_key", "id"))
    found = [_league_day(league, names[league.id], results, player) for league in leagues]
    return sorted(found, key=lambda day: -day.played)


def _league_day(
    league: League, names: dict[int, str], results: list[Entry], player: Player
) -> LeagueDay:
    theirs = [entry for entry in results if entry.player_id in names]
    ranked = list(with_ranks((entry for entry in theirs if entry.listed), lambda e: e.sort_key))
    rows = [
        Row(rank, entry)
        for place, (rank, entry) in enumerate(ranked)
        if place < TOP_SHOWN or entry.player_id == player.pk
    ]
    finished = {entry.player_id for entry in theirs}
    waiting = [name for player_id, name in names.items() if player_id not in finished]
    return LeagueDay(league, rows, len(ranked), len(names), waiting)
