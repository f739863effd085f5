"""What the big screen shows of a tournament. js/screen/show.js describes a scene."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from leaderboards.tournaments.scoring import Row
from leaderboards.tournaments.selectors.standings import Table

# The screen shows ten, and only while there are two more behind them.
LEADERS_SENT = 12


def scene_of(table: Table) -> dict[str, Any]:
    tournament = table.tournament
    placed = [] if tournament.cancelled_at else [row for row in table.rows if row.place]
    best = max([1, *(row.points for row in placed)])
    stage = "lobby" if not placed else "podium" if tournament.confirmed_at else "table"
    newest_first = sorted(table.rows, key=lambda row: -row.entrant_id)

    def shown(row: Row) -> dict[str, Any]:
        name = {"key": row.entrant_id, "name": row.name, "team": row.team}
        figures = {"place": row.place, "figure": row.points, "progress": row.points / best}
        # After a final, points no longer tell the places.
        return name | figures | ({"figure": ""} if row.is_finalist else {}) if placed else name

    label, due_at = _next_moment(table)
    return {
        "stage": stage,
        "title": tournament.name,
        "call": _call(table),
        "tally": [_("Players"), len(table.rows)],
        "takesNewcomers": table.takes_entries,
        "players": [shown(row) for row in placed[:LEADERS_SENT] or newest_first],
        "teams": [team._asdict() for team in table.teams],
        "clock": due_at and {"label": label, "at": due_at, "isStart": table.stage == "coming"},
        "final": tournament.final_id if table.stage == "final" else None,
    }


def _call(table: Table) -> str:
    calls = {
        "cancelled": _("Cancelled"),
        "confirmed": _("Final results"),
        "final": _("The live final"),
        "awaiting": _("Provisional"),
    }
    return calls.get(table.stage, "")


def _next_moment(table: Table) -> tuple[str, datetime | None]:
    if table.stage == "coming":
        return _("Starts in"), table.tournament.starts_at
    closings = [each.closes_at for each in table.rounds if each.state(table.now) == "open"]
    return _("Time left"), min(closings, default=None)
