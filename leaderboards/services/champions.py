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
from leaderboards.models import Championship, Entry, LeagueWeek, Membership, Season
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
            if not (current := locked.first()) or _awaits_a_day(week):
                return
        if not current.has_contenders:
            _note_contenders(week)
        held = {(c.league_id, c.player_id, c.points): c.pk for c in week.championships.all()}
        deserved = _champions(week)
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


def _note_contenders(week: Season) -> None:
    """Those who had joined by its end and played in it, whether or not their results now count."""
    end = week.start + WEEK
    dailies = Challenge.objects.filter(
        variant=week.variant, date__gte=week.start, date__lt=end, void_reason=""
    )
    played = Entry.objects.filter(
        challenge__in=dailies,
        player=OuterRef("player"),
        superseded=False,
        as_guest=False,
        saw_deal=False,
    )
    members = Membership.objects.filter(Exists(played), joined_at__lt=days.opening(end))
    crowned = list(week.championships.values_list("league", "player"))
    by_league = defaultdict(set)
    for league, player in [*members.values_list("league", "player"), *crowned]:
        by_league[league].add(player)
    # A title needs a rival, unless it is already held.
    contested = {league for league, _ in crowned} | {
        k for k, ids in by_league.items() if len(ids) > 1
    }
    weeks = (
        LeagueWeek(league_id=k, season=week, player_ids=sorted(by_league[k])) for k in contested
    )
    while some := list(islice(weeks, CROWNS_A_STEP)):
        with bulk_work.step():
            LeagueWeek.objects.bulk_create(some, ignore_conflicts=True)
    with bulk_work.step():
        Season.objects.filter(pk=week.pk).update(has_contenders=True)


def _champions(week: Season) -> set[Crown]:
    crowns: set[Crown] = set()
    contests = iter(list(week.league_weeks.values_list("league", "player_ids")))
    while some := list(islice(contests, CROWNS_A_STEP)):
        theirs = week.standings.filter(player__in={id_ for _, ids in some for id_ in ids})
        points = dict(theirs.filter(player__is_active=True).values_list("player", "points"))
        for league, ids in some:
            if most := max(points.get(id_, 0) for id_ in ids):
                crowns |= {(league, id_, most) for id_ in ids if points.get(id_) == most}
    return crowns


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
