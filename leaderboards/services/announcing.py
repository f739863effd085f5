"""What there is to post to chat just now. The outbox drops whatever has been posted already."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.community.chat import inert
from accounts.community.models import Destination, Post, Topic
from accounts.community.selectors import site, stored_site
from accounts.community.services import posting
from core.formats import number, ordinal
from core.links import link_to
from games import days
from games.engine.variants import VARIANTS
from games.models import Challenge
from games.races.models import HostedRoom
from games.races.selectors import hosted
from games.teams import Team
from leaderboards import sharing
from leaderboards.models import Season
from leaderboards.periods import Period
from leaderboards.selectors.counting import listed_entries
from leaderboards.selectors.profiles import PODIUM
from leaderboards.selectors.seasons import season_table
from leaderboards.selectors.vacancies import day_rank

# After a longer outage, news is dropped.
FRESH_FOR = timedelta(hours=12)
MOST_NAMED = 10


class News(NamedTuple):
    key: str
    # A channel that was added later is not told.
    at: datetime
    # Called only if some channel has yet to be told.
    lines: Callable[[], list[str]]


def announce(now: datetime) -> None:
    channels = list(Destination.objects.all())
    if not channels:
        return
    with translation.override(stored_site().language):
        for topic, find in FINDERS.items():
            listening = [channel for channel in channels if topic in channel.topics]
            for news in find(now) if listening else ():
                _queue(news, listening, now)


def _queue(news: News, channels: list[Destination], now: datetime) -> None:
    if not now - FRESH_FOR <= news.at <= now:
        return
    told = set(Post.objects.filter(key=news.key).values_list("channel", flat=True))
    untold = [each for each in channels if each.added_at <= news.at and each.pk not in told]
    if untold and (lines := news.lines()):
        posting.queue(untold, news.key, "\n".join(filter(None, lines)), now)


def public_link(view: str, *arguments: object) -> str:
    return link_to(view, *arguments) if settings.PUBLIC_URL else ""


def _leading(challenges: Iterable[Challenge]) -> list[Challenge]:
    """Tens, or else the first variant that has a daily."""
    return sorted(challenges, key=lambda each: list(VARIANTS).index(each.variant))[:1]


def _todays_deal(now: datetime) -> Iterator[News]:
    for daily in _leading(Challenge.objects.filter(date=days.day_at(now), offered=True)):
        news = _("Today’s %(game)s is open.") % {"game": daily.rules.name}
        lines = [news, public_link("daily", daily.variant)]
        yield News(f"daily:{daily.date}", daily.opens_at, lines.copy)


def _yesterdays_podium(now: datetime) -> Iterator[News]:
    yesterday = days.day_at(now) - days.ONE_DAY
    for daily in _leading(Challenge.objects.filter(date=yesterday, offered=True)):
        if daily.settled_at and daily.counts:
            yield News(f"podium:{yesterday}", daily.settled_at, partial(_podium_lines, daily))


def _podium_lines(daily: Challenge) -> list[str]:
    top = listed_entries(daily).annotate(rank=day_rank()).select_related("player")[:MOST_NAMED]
    podium = [entry for entry in top if entry.rank in PODIUM]
    places = [f"{place_line(e.rank, e.player)}. {sharing.entry_text(e)}" for e in podium]
    link = public_link("leaderboard", daily.date, daily.variant)
    heading = _("Yesterday’s podium at %(game)s") % {"game": daily.rules.name}
    return places and [heading, *places, link]


def _weeks_champion(now: datetime) -> Iterator[News]:
    monday = Period.WEEK.start(days.day_at(now))
    weeks = Season.objects.filter(period=Period.WEEK, start=monday - timedelta(days=7))
    for week in sorted(weeks, key=lambda each: list(VARIANTS).index(each.variant))[:1]:
        if week.crowned:
            yield News(
                f"champion:{week.start}", days.opening(monday), partial(_champion_lines, week)
            )


def _champion_lines(week: Season) -> list[str]:
    game = VARIANTS[week.variant]
    lines = [
        ngettext(
            "%(name)s has won the week at %(game)s, with %(points)s point.",
            "%(name)s has won the week at %(game)s, with %(points)s points.",
            best.points,
        )
        % {"name": inert(best.player), "game": game.name, "points": number(best.points)}
        for best in season_table(game, Period.WEEK, week.start, viewer=None).rows[:MOST_NAMED]
        if best.rank == 1 and best.points
    ]
    return lines and [*lines, public_link("season", Period.WEEK, week.start, week.variant)]


def _rooms_winners(now: datetime) -> Iterator[News]:
    """On an open site anyone may host, and a stranger must not be able to write to its chat."""
    closed = HostedRoom.objects.filter(code__isnull=False, closes_at__range=(now - FRESH_FOR, now))
    for room in closed if site().members_only else closed.filter(host__is_staff=True):
        yield News(f"room:{room.id}", room.closes_at, partial(_room_lines, room, now))


def _room_lines(room: HostedRoom, now: datetime) -> list[str]:
    table = hosted.table(room.id, now)
    placed = [line for line in table.ranked if line.place]
    if len(placed) < 2 or not table.race.settled_at:
        return []
    podium = [line for line in placed[:MOST_NAMED] if line.points and line.place in PODIUM]
    return [
        ngettext(
            "The winners of a hosted room of %(count)d player",
            "The winners of a hosted room of %(count)d players",
            len(placed),
        )
        % {"count": len(placed)},
        *(place_line(line.place or 0, line.name) for line in podium),
        *team_lines(table.teams),
        public_link("room-results", room.id),
    ]


def place_line(place: int, name: object) -> str:
    # Translators: a line of a podium, as "1st: Ann".
    return _("%(place)s: %(name)s") % {"place": ordinal(place), "name": inert(name)}


def team_lines(teams: Iterable[Team]) -> list[str]:
    lines = [f"{place_line(t.place, t.name)} ({number(t.points)})" for t in teams if t.place]
    return lines and [_("Teams, with their points"), *lines]


# The apps above add their own topics.
FINDERS: dict[Topic, Callable[[datetime], Iterator[News]]] = {
    Topic.DAILY: _todays_deal,
    Topic.PODIUM: _yesterdays_podium,
    Topic.CHAMPION: _weeks_champion,
    Topic.ROOM: _rooms_winners,
}
