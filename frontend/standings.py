"""A tournament's rows as HTML. Most are the same from one look to the next, and for everyone."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from frontend.live import fragment_maker, locale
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

        def line_of(row: Row) -> str:
            return line(
                is_own=row is self.own,
                place=row.place,
                name=row.name,
                team=self.table.team_name(row),
                is_disqualified=row.is_disqualified,
                is_finalist=row.is_finalist,
                place_in_final=row.place_in_final,
                cells=mark_safe("".join(cell_of(game, row) for game in row.games)),
                points=row.points,
            )

        kept = _lines_of(self.table.fingerprint, locale()) if self.table.fingerprint else {}
        keys = {(row.entrant_id, row is self.own): row for row in self.rows}
        kept |= {key: line_of(row) for key, row in keys.items() if key not in kept}
        return mark_safe("".join(kept[key] for key in keys))


@lru_cache(maxsize=16)
def _lines_of(fingerprint: str, locale: object) -> dict[tuple[int, bool], str]:
    """Those that have been rendered so far, by entrant and by whether it is the reader's own."""
    return {}
