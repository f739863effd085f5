"""A tournament's rows as HTML. Most are the same from one look to the next, and for everyone."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from frontend.live import fragment_maker
from leaderboards.tournaments.scoring import RoundResult, Row
from leaderboards.tournaments.selectors.standings import Table


class Lines(NamedTuple):
    """Rendered only when a template goes through them, so never for a 304."""

    table: Table
    rows: Iterable[Row]
    own: Row | None = None

    def html(self) -> SafeString:
        line, cell = fragment_maker("tournaments/row.html"), fragment_maker("tournaments/cell.html")

        def cell_of(game: RoundResult | None, row: Row) -> str:
            if game is None or game.score_ms is None:
                return cell(game=None, is_playing=game is not None)
            has_replay = game.round_id in self.table.settled_rounds
            return cell(game=game, counts=game in row.counted, has_replay=has_replay)

        lines = (
            line(
                is_own=row is self.own,
                place=row.place,
                name=row.name,
                is_disqualified=row.is_disqualified,
                is_finalist=row.is_finalist,
                place_in_final=row.place_in_final,
                cells=mark_safe("".join(cell_of(game, row) for game in row.games)),
                points=row.points,
            )
            for row in self.rows
        )
        return mark_safe("".join(lines))
