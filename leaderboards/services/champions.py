"""Crowning each league's champion of a finished week, and again if its table changes."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import islice
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q

from accounts.models import Notice
from accounts.services import notices
from core import bulk_work
from games import days
from games.models import Challenge
from leaderboards.models import Championship, Membership, Season
from leaderboards.periods import Period

WEEK = timedelta(days=7)
# So that a site's past is worked through a little at a time.
WEEKS_A_RUN = 20
CROWNS_A_STEP = 50

# A league's id, a player's id, and their points.
Crown = tuple[UUID, int, int]


def crown_due(now: datetime) -> None:
    last_monday = days.day_at(now - days.GRACE) - WEEK
    due = Season.objects.filter(period=Period.WEEK, crowned=False, start__lte=last_monday)
    bulk_work.each_apart(due.order_by("-start")[:WEEKS_A_RUN], lambda week: _crown(week, now))


def _crown(week: Season, now: datetime) -> None:
    with bulk_work.whole():
        # Counting a season takes this lock too, so the table holds still.
        locked = Season.objects.select_for_update().filter(pk=week.pk, crowned=False)
        with bulk_work.step():
            if not locked.first() or _awaits_a_day(week):
                return
        held = {(c.league_id, c.player_id, c.points): c.pk for c in week.championships.all()}
        deserved = _champions(week, holders=[crown[:2] for crown in held])
        lost = [pk for crown, pk in held.items() if crown not in deserved]
        kept = {crown[:2] for crown in deserved}
        for part in bulk_work.parts(Championship.objects.filter(pk__in=lost), CROWNS_A_STEP):
            with bulk_work.step():
                for crown_lost in part.select_related("league", "player"):
                    if (crown_lost.league_id, crown_lost.player_id) not in kept:
                        _tell(week, crown_lost, is_won=False)
                part.delete()
        is_news = days.day_at(now) < week.start + 2 * WEEK
        told = {crown[:2] for crown in held}
        new = iter(deserved - held.keys())
        while some := list(islice(new, CROWNS_A_STEP)):
            with bulk_work.step():
                for crown in some:
                    _award(week, crown, tell=is_news and crown[:2] not in told)
        with bulk_work.step():
            Season.objects.filter(pk=week.pk).update(crowned=True)


def _awaits_a_day(week: Season) -> bool:
    dailies = Challenge.objects.filter(
        variant=week.variant, date__gte=week.start, date__lt=week.start + WEEK, offered=True
    )
    is_counted = Exists(
        Challenge.objects.filter(pk=OuterRef("pk"), tally__counted_edition=F("tally__edition"))
    )
    return dailies.filter(Q(settled_at=None) | ~is_counted).exists()


def _champions(week: Season, holders: list[tuple[UUID, int]]) -> set[Crown]:
    """Among those who had joined by the week's end, and a holder who has since left."""
    members = Membership.objects.filter(
        joined_at__lt=days.opening(week.start + WEEK),
        player__is_active=True,
        player__standings__season=week,
    )
    points: defaultdict[UUID, dict[int, int]] = defaultdict(dict)
    for league, player, own in members.values_list("league", "player", "player__standings__points"):
        points[league][player] = own
    holding = week.standings.filter(player__in=week.championships.values("player"))
    still = dict(holding.filter(player__is_active=True).values_list("player", "points"))
    for league, player in holders:
        if player in still:
            points[league][player] = still[player]
    # A new champion needs a rival in the week's table. An existing one keeps the title without.
    contested = {league for league, _ in holders} | {k for k, v in points.items() if len(v) > 1}
    best = {league: max(points[league].values(), default=0) for league in contested}
    return {
        (league, player, own)
        for league, most in best.items()
        for player, own in points[league].items()
        if own and own == most
    }


def _award(week: Season, crown: Crown, *, tell: bool) -> None:
    league_id, player_id, points = crown
    won = week.championships.create(league_id=league_id, player_id=player_id, points=points)
    if tell:
        _tell(week, won, is_won=True)


def _tell(week: Season, crown: Championship, *, is_won: bool) -> None:
    """One notice names all the leagues whose week they have won, until they have read it."""
    code, about = Notice.Code.WEEK_WON, {"variant": week.variant, "monday": str(week.start)}
    leagues = Counter[str]({crown.league.name: 1 if is_won else -1})
    for waiting in crown.player.notices.filter(code=code):
        if about.items() <= waiting.data.items():
            leagues.update(waiting.data["leagues"])
            waiting.delete()
    if names := sorted(leagues.elements()):
        notices.leave(crown.player, code, leagues=names, **about)
