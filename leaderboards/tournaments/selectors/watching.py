"""The standings as pages and programs get them: one copy for all who look."""

from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Max, QuerySet, Sum

from core.reads_by_id import Ids, ReadById, ReadManyById
from core.watching import Fresh, Watched, fingerprint_of
from games.models import Verdict
from games.races.models import Race, Racer
from leaderboards.selectors import paging
from leaderboards.selectors.boards import NEIGHBOURS
from leaderboards.tournaments.errors import NoSuchTournament
from leaderboards.tournaments.models import Attempt, Entrant, Round, Sighting, Tournament
from leaderboards.tournaments.scoring import Row
from leaderboards.tournaments.selectors import standings
from leaderboards.tournaments.selectors.standings import Table

_TABLES = Watched[Table](most=8)


class Page(NamedTuple):
    rows: list[Row]
    # The numbers of the pages beside it.
    previous: int | None
    next: int | None


def table(tournament: Tournament, now: datetime, fresh: Fresh) -> Table:
    """For a tournament that the reader may see. Use the copy of it that the table holds."""
    id_ = tournament.pk
    shared = _TABLES.get(id_, lambda: fingerprint(id_), lambda f: _work_out(id_, f, now), fresh)
    # Who is in the final's room changes all the time, and no place rests on it.
    return replace(shared, now=now, final=standings.final_of(shared.tournament, now))


def _work_out(tournament_id: UUID, latest: str, now: datetime) -> Table:
    if found := Tournament.objects.select_related("final").filter(pk=tournament_id).first():
        return replace(standings.table(found, now), fingerprint=latest)
    raise NoSuchTournament


def page(whole: Table, number: int) -> Page:
    end = number * paging.PAGE_SIZE
    rows = whole.rows[end - paging.PAGE_SIZE : end]
    return Page(rows, number - 1 or None, number + 1 if end < len(whole.rows) else None)


def around(whole: Table, own: Row | None) -> list[Row]:
    """The reader's row between its neighbours."""
    at = next((index for index, row in enumerate(whole.rows) if row is own), None)
    return [] if at is None else whole.rows[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]


def fingerprint(tournament_id: UUID) -> str:
    """Changes with anything that the standings rest on, and not with a move that ends no game."""
    reads = (_tournament, _rounds, _entrants, _games, _verdicts, _sightings, _final, _finalists)
    return fingerprint_of(*(read([tournament_id]) for read in (*reads, _confirmed_places)))


@ReadById
def _tournament(ids: Ids) -> QuerySet[Tournament, Any]:
    return Tournament.objects.filter(pk__in=ids).values_list()


@ReadById
def _rounds(ids: Ids) -> QuerySet[Round, Any]:
    return Round.objects.filter(tournament__in=ids).order_by("pk").values_list()


@ReadManyById
def _entrants(ids: Ids) -> QuerySet[Entrant, Any]:
    entrants = Entrant.objects.filter(tournament__in=ids).order_by("pk")
    return entrants.values_list(
        "pk", "player__username", "player__is_active", "is_disqualified", "team"
    )


@ReadManyById
def _confirmed_places(ids: Ids) -> QuerySet[Entrant, Any]:
    entrants = Entrant.objects.filter(tournament__in=ids, tournament__confirmed_at__isnull=False)
    return entrants.order_by("pk").values_list("place").annotate(Sum("attempts__points"))


@ReadById
def _games(ids: Ids) -> QuerySet[Attempt, Any]:
    """Nothing but its verdict changes in a finished game, so it is enough to count them."""
    by_round = Attempt.objects.filter(round__tournament__in=ids).values_list("round")
    return by_round.annotate(Count("pk"), Max("pk"), Count("session__score_ms")).order_by("round")


@ReadManyById
def _verdicts(ids: Ids) -> QuerySet[Attempt, Any]:
    judged = Attempt.objects.filter(round__tournament__in=ids).exclude(
        session__verdict=Verdict.NONE
    )
    return judged.order_by("pk").values_list("pk", "session__verdict")


@ReadById
def _sightings(ids: Ids) -> QuerySet[Sighting, Any]:
    return Sighting.objects.filter(round__tournament__in=ids).order_by("pk").values_list("pk")


@ReadById
def _final(ids: Ids) -> QuerySet[Race, Any]:
    return Race.objects.filter(tournament__in=ids).values_list()


@ReadById
def _finalists(ids: Ids) -> QuerySet[Racer, Any]:
    seats = Racer.objects.filter(race__tournament__in=ids).order_by("pk")
    return seats.values_list("player", "role", "place", "place_if_restored", "session__verdict")
