from datetime import date, datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.snapshots import snapshot
from games.engine.variants import Variant
from games.models import Challenge
from games.races.selectors import races
from games.races.standings import Standings
from leaderboards.errors import NotAMember
from leaderboards.models import League, Membership
from leaderboards.periods import Period
from leaderboards.selectors.boards import Board, Row
from leaderboards.selectors.counting import listed_entries
from leaderboards.selectors.paging import with_ranks
from leaderboards.selectors.seasons import Table, season_at, standings_of


def leagues_of(player: Player | None) -> QuerySet[League]:
    leagues = League.objects.select_related("owner").order_by("name", "id")
    return leagues.filter(memberships__player=player) if player else leagues.none()


def league_of(player: Player | None, league_id: UUID) -> League:
    """Outsiders get the error of a wrong id, so they cannot tell that the league exists."""
    if league := leagues_of(player).filter(pk=league_id).first():
        return league
    raise NotAMember(_("You are in no league with that id."))


def league_inviting(invitation: str) -> League:
    if invitation.isalnum() and (league := League.objects.filter(invitation=invitation).first()):
        return league
    raise NotAMember(_("That invitation has been withdrawn, or is incomplete. Ask for a new link."))


def members(league: League) -> QuerySet[Player]:
    """Longest-standing first."""
    return Player.objects.filter(memberships__league=league, is_active=True).order_by("memberships")


def league_mate_ids(player: Player) -> list[int]:
    shared = Membership.objects.filter(league__in=player.memberships.values("league"))
    return list(shared.exclude(player=player).values_list("player", flat=True))


def waiting_room(league: League, player: Player | None, now: datetime) -> Standings | None:
    """The league's room, or its latest rematch, if someone is in it and the player may be too."""
    if league.race is None:
        return None
    room = races.standings(races.newest_in_room(league.race), now)
    if not (player and room.seats and room.takes_newcomers) or races.was_removed(player, room.race):
        return None
    return room if room.seat_of(player.pk) or not room.is_full else None


def league_board(league: League, challenge: Challenge, viewer: Player | None) -> Board:
    # No listed entry is superseded, but saying so lets the unique index find each member's.
    entries = listed_entries(challenge).filter(player__in=members(league), superseded=False)
    entries = entries.select_related("player")
    rows = [Row(*row) for row in with_ranks(entries, lambda entry: entry.sort_key)]
    me = next((row for row in rows if row.entry.player == viewer), None)
    return Board(len(rows), rows, None, me, around=[], percentile=None, histogram=[])


@snapshot()
def league_table(
    league: League, variant: Variant, period: Period, day: date, viewer: Player | None
) -> Table:
    """The members' points from the site's season, ranked among themselves."""
    standings = standings_of(season_at(variant, period, day)).filter(player__in=members(league))
    rows = list(standings.order_by("rank", "player"))
    for rank, standing in with_ranks(rows, lambda standing: standing.points):
        standing.rank = rank
    return Table(len(rows), rows, None, next((row for row in rows if row.player == viewer), None))
