"""From a tournament's games to its standings. Nothing here reads or writes."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from games import scoring, teams
from games.models import OCCASIONS, VERDICTS_THAT_COUNT, GameSession, Status, Verdict
from games.points import points_for
from leaderboards.tournaments.models import ROUND, TieBreak

Key = tuple[float, ...]


class RoundResult(NamedTuple):
    attempt_id: int
    round_id: UUID
    entrant_id: int
    session_id: UUID
    status: str
    cleared: int
    # Null while it is being played.
    score_ms: int | None
    verdict: str
    points: int | None
    saw_deal: bool
    is_active: bool

    @property
    def won(self) -> bool:
        return self.status == Status.WON

    @property
    def is_held(self) -> bool:
        return self.verdict == Verdict.HELD

    @property
    def is_disqualified(self) -> bool:
        return self.verdict == Verdict.DISQUALIFIED

    @property
    def is_played(self) -> bool:
        return self.score_ms is not None and not self.saw_deal

    @property
    def is_ranked(self) -> bool:
        return self.is_played and self.verdict in VERDICTS_THAT_COUNT

    @property
    def rank_key(self) -> tuple[int, ...]:
        return scoring.rank_key(self.won, self.cleared, self.score_ms or 0)


@dataclass
class Row:
    """One entrant's line in the standings."""

    entrant_id: int
    player_id: int
    name: str
    is_active: bool
    # By the organiser, from the whole tournament.
    is_barred: bool
    confirmed_place: int | None
    team: int | None = None
    # None for someone who is disqualified, or has no ranked game.
    place: int | None = None
    is_disqualified_in_final: bool = False
    # One for each round that is not void, with None where they have not played.
    games: list[RoundResult | None] = field(default_factory=list)
    counted: list[RoundResult] = field(default_factory=list)
    is_finalist: bool = False
    place_in_final: int | None = None

    @property
    def is_disqualified(self) -> bool:
        return self.is_barred or self.is_disqualified_in_final

    @property
    def points(self) -> int:
        return sum(game.points or 0 for game in self.counted)

    def has_result(self, session: GameSession) -> bool:
        """Whether it shows this game as it now is."""
        shown = [(game.session_id, game.score_ms, game.verdict) for game in self.games if game]
        return (session.pk, session.score_ms, session.verdict) in shown

    def is_among_best(self, places: int) -> bool:
        """Not someone who never cleared a card."""
        return bool((self.points or self.is_finalist) and self.place and self.place <= places)

    @property
    def wins(self) -> int:
        return sum(game.won for game in self.counted)

    @property
    def total_ms(self) -> int:
        return sum(game.score_ms or 0 for game in self.counted if game.won)


def with_points(games: Iterable[RoundResult]) -> list[RoundResult]:
    """By a daily's formula: 100 for a round's winner, and less by the share who did better.

    A game that does not count just now gets what it would have if it alone came to count.
    """
    games, fields = list(games), defaultdict(list)
    for game in sorted(games, key=lambda game: game.rank_key):
        if game.is_ranked and game.is_active and game.cleared:
            fields[game.round_id].append(game.rank_key)

    def points(game: RoundResult) -> int | None:
        if not (game.is_played and game.cleared):
            return 0 if game.is_played else None
        keys = fields[game.round_id]
        beaten = len(keys) - bisect_right(keys, game.rank_key)
        return points_for(beaten, len(keys) + (not (game.is_ranked and game.is_active)))

    return [game._replace(points=points(game)) for game in games]


def fill_in(
    rows: Iterable[Row], games: Iterable[RoundResult], round_ids: Sequence[UUID], counted: int
) -> None:
    by_entrant: Mapping[tuple[int, UUID], RoundResult] = {
        (g.entrant_id, g.round_id): g for g in games
    }
    for row in rows:
        row.games = [by_entrant.get((row.entrant_id, round_id)) for round_id in round_ids]
        scored = [game for game in row.games if game and game.is_ranked and game.points is not None]
        row.counted = sorted(scored, key=lambda g: (-(g.points or 0), g.rank_key))[:counted]


def team_games(row: Row) -> list[teams.Game | None]:
    """One for each round."""
    limit = OCCASIONS[ROUND].time_limit
    return [
        teams.Game.of(row.team, game.won, game.cleared, game.score_ms or 0, limit)
        if game and game.is_ranked and not row.is_disqualified
        else None
        for game in row.games
    ]


def team_scores(
    rows: Iterable[Row], erased: Mapping[str, list[Any]], rounds: int, team_count: int
) -> list[list[int]]:
    """Each team's in each round."""
    players = [team_games(row) for row in rows if str(row.entrant_id) not in erased]
    by_round: list[list[teams.Game]] = [[] for _ in range(rounds)]
    for own in (*players, *erased.values()):
        for games, game in zip(by_round, own, strict=False):
            if game:
                games.append(teams.Game(*game))
    return [teams.scores_on(games, team_count) for games in by_round]


def give_places(rows: Sequence[Row], tie_break: str) -> None:
    """Entrants who are level after the tie-break share a place.

    In a confirmed tournament, the place of someone who has since been erased stays empty.
    """
    placed = [row for row in rows if (row.counted or row.is_finalist) and not row.is_disqualified]
    keys = {row.entrant_id: _key(row, tie_break) for row in placed}
    order, confirmed = (
        sorted(keys.values()),
        sorted(filter(None, (row.confirmed_place for row in rows))),
    )
    erased_ahead = 0
    for row in sorted(placed, key=lambda row: keys[row.entrant_id]):
        if was := row.confirmed_place:
            erased_ahead = max(erased_ahead, was - 1 - bisect_left(confirmed, was))
        row.place = 1 + bisect_left(order, keys[row.entrant_id]) + erased_ahead


def _key(row: Row, tie_break: str) -> Key:
    """Finalists first, by their place in the final, with no-shows last. Then points, then ties."""
    last = row.games[-1] if row.games else None
    breaks: dict[str, Key] = {
        TieBreak.TIME: (-row.wins, row.total_ms),
        TieBreak.BEST_ROUND: (-max((game.points or 0 for game in row.counted), default=0),),
        TieBreak.LAST_ROUND: (-(last.points or 0) if last else 0,),
    }
    return not row.is_finalist, row.place_in_final or float("inf"), -row.points, *breaks[tie_break]
