"""Which tournaments and rounds a player may see, play and run."""

from collections import defaultdict
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.built_once import built_once
from core.prepared_sql import as_model
from core.reads_by_id import Ids, ReadById
from games.fair_play.models import Review
from games.fair_play.selectors import queue
from games.models import GameSession, Verdict
from games.races.models import Racer, Role
from leaderboards.tournaments.errors import NoSuchTournament, NotTheOrganiser
from leaderboards.tournaments.models import Attempt, Entrant, Round, Sighting, Tournament

RUN = "events.run_tournament"


def runs_any(player: Player | None) -> bool:
    return bool(player and player.is_staff and player.has_perm(RUN))


def may_run(player: Player | None, tournament: Tournament) -> bool:
    league = tournament.league
    return bool(player and league and league.owner_id == player.pk) or runs_any(player)


def may_enter(player: Player, tournament: Tournament) -> bool:
    league_id = tournament.league_id
    return not league_id or player.memberships.filter(league=league_id).exists()


def competes_in(player: Player, tournament: Tournament) -> bool:
    return tournament.entrants.filter(player=player, is_disqualified=False).exists()


def games_of(entrant: Entrant) -> list[GameSession]:
    """In its rounds and its final."""
    in_rounds = entrant.attempts.values_list("session", flat=True)
    seats = Racer.objects.filter(race=entrant.tournament.final_id, player=entrant.player_id)
    ids = [*in_rounds, *seats.values_list("session", flat=True)]
    return list(GameSession.objects.filter(pk__in=ids).order_by("started_at"))


def games_to_review(tournament: Tournament) -> QuerySet[Review]:
    """Its part of the site's queue, the held ones first."""
    deals = [tournament.final_id, *tournament.rounds.values_list("pk", flat=True)]
    own = queue().filter(session__deal_id__in=deals).select_related("session__player")
    return own.alias(is_held=Q(session__verdict=Verdict.HELD)).order_by("-is_held", "opened_at")


def _open_to(player: Player | None, path: str = "") -> Q:
    everyones = Q(**{f"{path}league": None})
    if player is None or player.is_guest:
        return everyones
    return everyones | Q(**{f"{path}league__in": player.memberships.values("league")})


def visible_to(player: Player | None) -> QuerySet[Tournament]:
    """Newest first. Someone who has left a league still sees those that they entered."""
    tournaments = Tournament.objects.select_related("league").order_by("-starts_at")
    if runs_any(player):
        return tournaments
    entered = Entrant.objects.filter(player=player).values("tournament")
    return tournaments.filter(_open_to(player) | Q(pk__in=entered))


def finals_visible_to(player: Player | None) -> QuerySet[Tournament, Any]:
    return visible_to(player).filter(final__isnull=False).values("final")


def find(player: Player | None, tournament_id: UUID) -> Tournament:
    for row in _tournaments([tournament_id]):
        found: Tournament = as_model(Tournament, row)
        if found.league_id is None or visible_to(player).contains(found):
            return found
    raise NoSuchTournament


def run_by(player: Player | None, tournament_id: UUID) -> Tournament:
    found = find(player, tournament_id)
    if not may_run(player, found):
        raise NotTheOrganiser(_("Only the tournament's organiser may do that."))
    return found


def find_round(player: Player | None, round_id: UUID) -> Round:
    for row in _rounds([round_id]):
        found: Round = as_model(Round, row)
        found.tournament = find(player, found.tournament_id)
        return found
    raise NoSuchTournament


def attempt_in(round_: Round, player: Player | None) -> Attempt | None:
    if player is None:
        return None
    return next(iter(Attempt.objects.raw(*_attempt(round_.pk, player.pk))), None)


def entrant_in(tournament: Tournament, player: Player) -> Entrant | None:
    return next(iter(Entrant.objects.raw(*_entrant(tournament.pk, player.pk))), None)


def saw_deal_at(round_: Round, player: Player | None) -> datetime | None:
    return next((at for who, at in _sightings([round_.pk]) if player and who == player.pk), None)


# Every entrant's pages ask these again and again while a round is played, so they are built once.
@ReadById
def _tournaments(ids: Ids) -> QuerySet[Tournament, Any]:
    return Tournament.objects.filter(pk__in=ids).values_list()


@ReadById
def _rounds(ids: Ids) -> QuerySet[Round, Any]:
    return Round.objects.filter(pk__in=ids).values_list()


@ReadById
def _sightings(round_ids: Ids) -> QuerySet[Sighting, Any]:
    return Sighting.objects.filter(round__in=round_ids).values_list("player", "at")


@built_once
def _attempt(round_id: UUID, player_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(round=round_id, entrant__player=player_id)


@built_once
def _entrant(tournament_id: UUID, player_id: int) -> QuerySet[Entrant]:
    return Entrant.objects.filter(tournament=tournament_id, player=player_id)


def rounds_to_play(player: Player | None, now: datetime) -> QuerySet[Round]:
    """The open ones that the player has yet to finish, the first to close first."""
    done = Attempt.objects.filter(
        round=OuterRef("pk"), entrant__player=player, session__finished_at__isnull=False
    )
    barred = Entrant.objects.filter(
        tournament=OuterRef("tournament"), player=player, is_disqualified=True
    )
    rounds = Round.objects.filter(
        _open_to(player, "tournament__"),
        ~Exists(done),
        ~Exists(barred),
        settled_at=None,
        opens_at__lte=now,
        closes_at__gt=now,
    )
    return rounds.select_related("tournament").order_by("closes_at", "number")


def final_to_play(player: Player | None) -> Tournament | None:
    seats = Racer.objects.filter(race=OuterRef("final"), player=player, role=Role.RACING)
    waiting = seats.filter(session=None)
    unsettled = Tournament.objects.filter(
        confirmed_at=None, final__settled_at=None, final__cancelled_at=None
    )
    return unsettled.filter(Exists(waiting), cancelled_at=None).first()


def exported_entries(player: Player) -> list[Any]:
    """The moves are in the export's games."""
    attempts = defaultdict(list)
    rows: Any = (
        Attempt.objects.filter(entrant__player=player)
        .order_by("pk")
        .values(
            *("entrant__tournament", "round", "points"),
            signs=F("session__review__signs"),
            verdict=F("session__verdict"),
            game=F("session"),
        )
    )
    for row in rows:
        attempts[row.pop("entrant__tournament")].append(row | {"signs": row["signs"] or []})
    entries: Any = player.tournament_entries.values(
        "tournament",
        "entered_at",
        "is_disqualified",
        "place",
        "team",
        name=F("tournament__name"),
        teams=F("tournament__teams"),
    )
    for entry in entries:
        entry["team"] = dict(enumerate(entry.pop("teams"))).get(entry["team"])
    return [entry | {"attempts": attempts[entry["tournament"]]} for entry in entries]
