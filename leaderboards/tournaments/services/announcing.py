"""What there is to post to chat about tournaments."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from django.utils.translation import gettext as _

from accounts.community.chat import inert
from leaderboards.services.announcing import (
    FRESH_FOR,
    MOST_NAMED,
    News,
    place_line,
    public_link,
    team_lines,
)
from leaderboards.tournaments.models import Tournament
from leaderboards.tournaments.selectors.standings import table


def tournament_news(now: datetime) -> Iterator[News]:
    """A league's tournaments are its own business."""
    sitewide, since = Tournament.objects.filter(league=None), now - FRESH_FOR
    for tournament in sitewide.filter(confirmed_at=None, cancelled_at=None):
        yield from _news_of(tournament, now)
    for tournament in sitewide.filter(confirmed_at__gte=since):
        at = tournament.confirmed_at or now
        key = f"results:{tournament.id}:{at.timestamp()}"
        yield News(key, at, partial(_result_lines, tournament, now))
    for tournament in sitewide.filter(cancelled_at__gte=since):
        lines = [_("%(tournament)s has been cancelled.") % {"tournament": inert(tournament)}]
        yield News(f"cancelled:{tournament.id}", tournament.cancelled_at or now, lines.copy)


def _news_of(tournament: Tournament, now: datetime) -> Iterator[News]:
    named, link = {"tournament": inert(tournament)}, public_link("tournament", tournament.id)
    prize = tournament.prize and _("The prize: %(prize)s") % {"prize": inert(tournament.prize)}
    lines = [_("A tournament is open for entries: %(tournament)s") % named, prize, link]
    yield News(f"tournament:{tournament.id}", tournament.made_at, lines.copy)
    # Rounds that open together are one piece of news.
    open_now = tournament.rounds.filter(opens_at__lte=now, closes_at__gt=now).order_by("number")
    for opens_at in {each.opens_at for each in open_now}:
        together = [each for each in open_now if each.opens_at == opens_at]
        is_open = _("Round %(number)d of %(tournament)s is open.")
        lines = [*(is_open % {"number": each.number, **named} for each in together), link]
        key = f"round:{tournament.id}:{opens_at.timestamp()}"
        yield News(key, max(opens_at, tournament.made_at), lines.copy)
    if (final := tournament.final) and not final.settled_at:
        news = _("The final of %(tournament)s is about to begin.") % named
        lines = [news, public_link("race", final.id)]
        yield News(f"final:{final.id}", final.opened_at, lines.copy)


def _result_lines(tournament: Tournament, now: datetime) -> list[str]:
    standings = table(tournament, now)
    podium = standings.podium[:MOST_NAMED]
    return [
        _("The results of %(tournament)s are confirmed.") % {"tournament": inert(tournament)},
        *(place_line(row.place or 0, row.name) for row in podium),
        *team_lines(standings.teams),
        public_link("tournament", tournament.id),
    ]
