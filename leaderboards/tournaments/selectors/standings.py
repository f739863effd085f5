"""How a tournament stands. Until it is confirmed, that is worked out afresh from its games."""

import math
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils.functional import cached_property

from games.models import VERDICTS_THAT_BAR, Verdict
from games.races.seats import Seat
from games.races.selectors import races
from games.races.standings import Standings
from leaderboards.tournaments import scoring
from leaderboards.tournaments.models import Attempt, Round, Sighting, Tournament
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
    rows: list[Row]
    # None until it is opened, and again if it was cancelled or nobody raced in it.
    final: Standings | None
    now: datetime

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
        return self.best(PODIUM)

    def best(self, places: int) -> list[Row]:
        """With all who tie. Someone who never cleared a card is not among the best."""
        placed = (row for row in self.rows if row.points or row.is_finalist)
        return [row for row in placed if row.place and row.place <= places]

    @property
    def held_in_final(self) -> list[Seat]:
        standing = {row.player_id for row in self.rows if not row.is_disqualified}
        seats = self.final.seats if self.final else []
        return [s for s in seats if s.verdict == Verdict.HELD and s.player_id in standing]

    @property
    def games_to_review(self) -> list[tuple[Row, Round, RoundResult]]:
        return [
            (row, round_, game)
            for row in self.rows
            for round_, game in zip(self.rounds, row.games, strict=True)
            if game and game.needs_review and not row.is_disqualified
        ]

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

    def row_of(self, player_id: int | None) -> Row | None:
        return next((row for row in self.rows if row.player_id == player_id), None)


def table(tournament: Tournament, now: datetime) -> Table:
    all_rounds = list(tournament.rounds.order_by("number", "opens_at", "-void_reason"))
    round_ids = [each.id for each in all_rounds if not each.void_reason]
    entrants = tournament.entrants.filter(player__is_active=True)
    fields = ("pk", "player", "player__username", "is_disqualified", "place")
    rows = [Row(*values) for values in entrants.values_list(*fields)]
    games, final = _games(tournament), final_of(tournament, now)
    if not tournament.confirmed_at:
        games = scoring.with_points(games)
    scoring.fill_in(rows, games, round_ids, tournament.rounds_counted)
    if final and final.race.settled_at:
        _note_final(rows, final)
    if not tournament.is_over:
        scoring.give_places(rows, tournament.tie_break)
    rows.sort(key=lambda row: (row.is_disqualified, row.place or math.inf, row.name))
    return Table(tournament, all_rounds, rows, final, now)


def _games(tournament: Tournament) -> list[RoundResult]:
    attempts = Attempt.objects.filter(
        round__tournament=tournament,
        round__void_reason="",
        entrant__is_disqualified=False,
        entrant__player__is_active=True,
    )
    rows = attempts.annotate(saw_deal=_SAW_DEAL).values_list(
        *("pk", "round", "entrant", "session"),
        *("session__status", "session__cleared", "session__score_ms"),
        *("signs", "verdict", "points", "saw_deal"),
    )
    return list(map(RoundResult._make, rows))


def final_of(tournament: Tournament, now: datetime) -> Standings | None:
    race = tournament.final
    if race is None or race.cancelled_at:
        return None
    was_never_raced = race.starts_at is None and (race.settled_at or now >= race.closes_at)
    return None if was_never_raced else races.standings(race, now)


def _note_final(rows: list[Row], final: Standings) -> None:
    """Places in it close up over anyone who has since been disqualified from the tournament."""
    seats = {seat.player_id: seat for seat in final.seats}
    finalists = [row for row in rows if row.player_id in seats and not row.is_disqualified]
    counted = (seats[row.player_id] for row in finalists)
    places = {
        s.player_id: s.place for s in counted if s.place and s.verdict not in VERDICTS_THAT_BAR
    }
    for row in finalists:
        row.is_finalist = True
        if own := places.get(row.player_id):
            row.place_in_final = 1 + sum(other < own for other in places.values())
