"""How a tournament stands. Once it is confirmed, its points are the stored ones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.functional import cached_property

from accounts.community.selectors import shut_out
from core.reads_by_id import Ids, ReadManyById
from games import teams
from games.models import VERDICTS_THAT_BAR, Verdict
from games.races.models import Role
from games.races.seats import Seat
from games.races.selectors import races
from games.races.standings import Standings
from leaderboards.tournaments import scoring
from leaderboards.tournaments.models import Attempt, Entrant, Round, Sighting, Tournament
from leaderboards.tournaments.scoring import RoundResult, Row

PODIUM = 3
_SAW_DEAL = Exists(
    Sighting.objects.filter(
        round=OuterRef("round"),
        player=OuterRef("entrant__player"),
        at__lt=OuterRef("session__finished_at"),
    )
)


@dataclass(frozen=True)
class Table:
    tournament: Tournament
    # With the void ones.
    all_rounds: list[Round]
    # With the banned.
    everyone: list[Row]
    # None until it is opened, and again if it was cancelled or nobody raced in it.
    final: Standings | None
    now: datetime
    # Of what it rests on, if it is one that readers share.
    fingerprint: str = ""
    # As its games now stand, by round. None is worked out for a tournament without teams.
    team_scores: Sequence[list[int]] = ()

    @cached_property
    def rows(self) -> list[Row]:
        return [row for row in self.everyone if row.is_active]

    @cached_property
    def teams(self) -> list[teams.Team]:
        tournament = self.tournament
        if not tournament.teams or tournament.cancelled_at:
            return []
        by_round = tournament.team_scores if tournament.confirmed_at else self.team_scores
        members = (row.team for row in self.rows)
        return teams.table(tournament.teams, members, by_round, tournament.rounds_counted)

    def team_name(self, row: Row) -> str | None:
        return None if row.team is None else self.tournament.teams[row.team]

    @property
    def rounds(self) -> list[Round]:
        return [each for each in self.all_rounds if not each.void_reason]

    @cached_property
    def settled_rounds(self) -> set[UUID]:
        return {each.id for each in self.all_rounds if each.settled_at}

    @property
    def rounds_are_settled(self) -> bool:
        return all(each.settled_at for each in self.rounds)

    @property
    def takes_entries(self) -> bool:
        return any(each.state(self.now) in ("coming", "open") for each in self.rounds)

    @property
    def podium(self) -> list[Row]:
        """With all who tie."""
        return [row for row in self.rows if row.is_among_best(PODIUM)]

    @property
    def still_playing(self) -> list[Row]:
        return [row for row in self.rows if any(g and g.score_ms is None for g in row.games)]

    @property
    def held_in_final(self) -> list[Seat]:
        seats = self.final.seats if self.final else []
        return [seat for seat in seats if seat.verdict == Verdict.HELD]

    @property
    def finalists_here(self) -> list[Seat]:
        return [seat for seat in self.final.seats if seat.is_here(self.now)] if self.final else []

    @property
    def stage(self) -> str:
        if self.tournament.is_over:
            return "confirmed" if self.tournament.confirmed_at else "cancelled"
        if self.now < self.tournament.starts_at:
            return "coming"
        if not self.rounds_are_settled:
            return "rounds"
        return "final" if self.final and not self.final.race.settled_at else "awaiting"

    def open_to(self, row: Row) -> list[Round]:
        """The open rounds that an entrant has yet to finish, the first to close first."""
        done = {game.round_id for game in row.games if game and game.score_ms is not None}
        rounds = (r for r in self.rounds if r.state(self.now) == "open" and r.id not in done)
        return sorted(rounds, key=lambda each: (each.closes_at, each.number))

    def row_of(self, player_id: int | None) -> Row | None:
        return next((row for row in self.rows if row.player_id == player_id), None)


def table(tournament: Tournament, now: datetime) -> Table:
    all_rounds = list(tournament.rounds.order_by("number", "opens_at", "-void_reason"))
    round_ids = [each.id for each in all_rounds if not each.void_reason]
    rows = [Row(*values) for values in _entrants([tournament.pk])]
    games, final = list(map(RoundResult._make, _games([tournament.pk]))), final_of(tournament, now)
    if not tournament.confirmed_at:
        # Confirming stores places and points first, and may have got no further.
        rows = [replace(row, confirmed_place=None) if row.confirmed_place else row for row in rows]
        games = scoring.with_points(games)
    scoring.fill_in(rows, games, round_ids, tournament.rounds_counted)
    # A confirmed place outlasts a ban, so that nobody else moves.
    contenders = [row for row in rows if row.is_active or row.confirmed_place]
    if final and final.race.settled_at:
        _note_final(contenders, final)
    if not tournament.cancelled_at:
        scoring.give_places(contenders, tournament.tie_break)
    rows.sort(key=lambda row: (row.is_disqualified, row.place or math.inf, row.name))
    count, erased = len(tournament.teams), tournament.erased_games
    by_round = scoring.team_scores(contenders, erased, len(round_ids), count) if count else []
    return Table(tournament, all_rounds, rows, final, now, team_scores=by_round)


@ReadManyById
def _entrants(tournament_ids: Ids) -> QuerySet[Entrant, Any]:
    return Entrant.objects.filter(tournament__in=tournament_ids).values_list(
        "pk", "player", "player__username", "player__is_active", "is_disqualified", "place", "team"
    )


@ReadManyById
def _games(tournament_ids: Ids) -> QuerySet[Attempt, Any]:
    attempts = Attempt.objects.filter(
        round__tournament__in=tournament_ids,
        round__void_reason="",
        entrant__is_disqualified=False,
    )
    return attempts.annotate(saw_deal=_SAW_DEAL).values_list(
        *("pk", "round", "entrant", "session"),
        *("session__status", "session__cleared", "session__score_ms"),
        *("session__verdict", "points", "saw_deal"),
        "entrant__player__is_active",
    )


def finalists(standings: Table) -> list[int]:
    """The best of the players who may still play, with all who tie for the last seat."""
    tournament = standings.tournament
    places = {row.player_id: row.place for row in standings.rows if row.place and row.points}
    able = set(places) - shut_out(places)
    if tournament.league:
        able &= set(tournament.league.memberships.values_list("player", flat=True))
    ranked = [player_id for player_id in places if player_id in able]
    last_seat = max((places[player_id] for player_id in ranked[: tournament.finalists]), default=0)
    return [player_id for player_id in ranked if places[player_id] <= last_seat]


def final_of(tournament: Tournament, now: datetime) -> Standings | None:
    race = tournament.final
    if race is None or race.cancelled_at:
        return None
    was_never_raced = race.starts_at is None and (race.settled_at or now >= race.closes_at)
    return None if was_never_raced else races.standings(race, now)


def _note_final(rows: list[Row], final: Standings) -> None:
    """A disqualified game in the final costs its player their place in the tournament."""
    seats = {seat.player_id: seat for seat in final.rows if seat.role == Role.RACING}
    for row in rows:
        if (seat := seats.get(row.player_id)) and not row.is_barred:
            row.is_finalist, row.is_disqualified_in_final = True, seat.is_disqualified
            if seat.verdict not in VERDICTS_THAT_BAR:
                row.place_in_final = seat.place or seat.place_if_restored
