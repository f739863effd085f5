"""A week's or a month's table, with the points that its open days would give if they ended now."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import Player
from core.snapshots import snapshot
from core.watching import Fresh, Watched, fingerprint_of
from games.engine.variants import Variant
from games.models import Challenge
from games.points import points_for
from leaderboards import ordering
from leaderboards.models import League, Season, Standing, Tally
from leaderboards.periods import Period
from leaderboards.selectors.counting import Field, listed_entries
from leaderboards.selectors.leagues import members
from leaderboards.selectors.paging import PAGE_SIZE, START, Cursor, with_ranks
from leaderboards.selectors.seasons import Table, season_at, standings_of

# The table is put together after each result, so beyond this many rows it waits for the day's end.
MOST_ROWS = 10_000


class Gain(NamedTuple):
    player_id: int
    points: int
    won: bool


@dataclass(frozen=True)
class ProvisionalTable(Table):
    """Its rows are unsaved."""

    previous: Cursor | None
    # By player: how much of their points is not final.
    pending: dict[int, int]


class _Sums(NamedTuple):
    """Each cursor is a rank and a player, in order. The rest are by player."""

    ranked: list[Cursor]
    ranks: dict[int, int]
    points: Counter[int]
    played: Counter[int]
    wins: Counter[int]
    pending: dict[int, int]


_SITES_SUMS = Watched[_Sums | None](most=8)


def open_days(variant: Variant, period: Period, day: date) -> list[Challenge]:
    """Those with results that the season's table has yet to count."""
    if period not in (Period.WEEK, Period.MONTH):
        return []
    season = season_at(variant, period, day)
    # A day is counted a little after it is settled. An older release did not note how far it got.
    if season is None:
        uncounted = Q()
    elif season.counted_through:
        uncounted = Q(date__gt=season.counted_through)
    else:
        uncounted = Q(settled_at=None)
    span = Challenge.objects.filter(date__gte=period.start(day), date__lt=period.next_start(day))
    with_results = span.filter(uncounted, variant=variant.id, void_reason="", tally__count__gt=0)
    return list(with_results.select_related("tally"))


def provisional_table(
    variant: Variant,
    period: Period,
    day: date,
    viewer: Player | None,
    *,
    league: League | None = None,
    after: Cursor | None = None,
    fresh: Fresh = Fresh.NOW,
) -> ProvisionalTable | None:
    """None where no day is open, or where the site's table is too large."""
    if period not in (Period.WEEK, Period.MONTH):
        return None
    if league:
        with snapshot():
            sums = _sums(variant, period, day, league)
    else:
        sums = _SITES_SUMS.get(
            (variant.id, period, period.start(day)),
            lambda: _fingerprint(variant, period, day),
            lambda _: _sums(variant, period, day, None),
            fresh,
        )
    if sums is None:
        return None
    ranked, ranks, points, played, wins, pending = sums
    first = bisect_right(ranked, after) if after else 0
    page = ranked if league else ranked[first : first + PAGE_SIZE]
    own = [Cursor(ranks[viewer.pk], viewer.pk)] if viewer and viewer.pk in ranks else []
    players = Player.objects.filter(is_active=True).in_bulk([row.tiebreak for row in page + own])

    def line(rank: int, id_: int) -> Standing:
        standing = Standing(
            player=players[id_], rank=rank, points=points[id_], played=played[id_], wins=wins[id_]
        )
        standing.not_final = pending.get(id_)
        return standing

    def shown(some: Iterable[Cursor]) -> list[Standing]:
        return [line(rank, id_) for rank, id_ in some if id_ in players]

    return ProvisionalTable(
        count=len(ranked),
        rows=shown(page),
        next=page[-1] if first + len(page) < len(ranked) else None,
        me=next(iter(shown(own)), None),
        previous=(ranked[first - PAGE_SIZE - 1] if first > PAGE_SIZE else START) if first else None,
        pending=pending,
    )


def _fingerprint(variant: Variant, period: Period, day: date) -> str:
    start = period.start(day)
    tallies = Tally.objects.filter(
        challenge__variant=variant.id,
        challenge__date__gte=start,
        challenge__date__lt=period.next_start(day),
    )
    days = tallies.order_by("pk").values_list(
        "edition", "count", "counted_edition", "challenge__settled_at"
    )
    season = Season.objects.filter(variant=variant.id, period=period, start=start)
    return fingerprint_of(*days, *season.values_list(), MOST_ROWS)


def _sums(variant: Variant, period: Period, day: date, league: League | None) -> _Sums | None:
    challenges, season = open_days(variant, period, day), season_at(variant, period, day)
    if not challenges or (league is None and _size(season, challenges) > MOST_ROWS):
        return None
    among = members(league) if league else None
    standings = standings_of(season).filter(player__in=among) if league else standings_of(season)
    rows = standings.values_list("player", "points", "played", "wins")
    points, played, wins, pending = Counter[int](), Counter[int](), Counter[int](), Counter[int]()
    for player_id, *totals in rows:
        points[player_id], played[player_id], wins[player_id] = totals
    for gain in (gain for challenge in challenges for gain in gains(challenge, among)):
        points[gain.player_id] += gain.points
        pending[gain.player_id] += gain.points
        played[gain.player_id] += 1
        wins[gain.player_id] += gain.won
    order = sorted(points, key=lambda player_id: (-points[player_id], player_id))
    ranked = [Cursor(*row) for row in with_ranks(order, points.__getitem__)]
    ranks = {player_id: rank for rank, player_id in ranked}
    return _Sums(ranked, ranks, points, played, wins, dict(pending))


def _size(season: Season | None, challenges: list[Challenge]) -> int:
    return (season.players if season else 0) + sum(each.tally.count for each in challenges)


def gains(challenge: Challenge, among: QuerySet[Player] | None = None) -> Iterator[Gain]:
    """The points of everyone on the board, or of some of them, if the day ended now."""
    entries = listed_entries(challenge).filter(superseded=False)
    entries = entries if among is None else entries.filter(player__in=among)
    results = list(entries.values_list("player", "sort_key", "won"))
    cuts = [ordering.NOTHING_CLEARED_KEY, *(key + 1 for _, key, _ in results)]
    if among is None:
        keys = [key for _, key, _ in results]
        ahead = {cut: bisect_left(keys, cut) for cut in cuts}
    else:
        ahead = Field(challenge).ahead_of(cuts)
    field = ahead[ordering.NOTHING_CLEARED_KEY]
    for player_id, key, won in results:
        beaten = field - ahead[key + 1]
        in_field = key < ordering.NOTHING_CLEARED_KEY and field > 0
        yield Gain(player_id, points_for(beaten, field) if in_field else 0, won)
