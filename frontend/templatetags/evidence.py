"""What a moderator or an organiser is shown of a game that they have to judge."""

from collections.abc import Sequence
from typing import Any

from django import template

from frontend.charts import Chart, Datum, bar_chart
from games.clock_text import score_text
from games.models import GameSession
from leaderboards.selectors.evidence import evidence
from leaderboards.selectors.reviews import TimedMove

register = template.Library()


@register.inclusion_tag("parts/evidence.html")
def evidence_of(session: GameSession) -> dict[str, Any]:
    found = evidence(session, _on_the_same_deal(session))
    scores = [
        Datum(
            f"{game.started_at:%-d %b}: {score_text(game.score_ms or 0)}",
            game.score_ms or 0,
            marked=game == session,
        )
        for game in (*found.earlier_wins, session)
    ]
    return {
        "session": session,
        "evidence": found,
        "field_chart": _chart(found.against_field),
        "own_chart": _chart(found.against_own),
        "history_chart": bar_chart(scores),
    }


def _on_the_same_deal(session: GameSession) -> Any:
    if session.challenge_id:
        return GameSession.objects.filter(challenge=session.challenge_id, entry__listed=True)
    if session.round_id:
        return GameSession.objects.filter(round_attempt__round=session.round_id)
    return GameSession.objects.filter(seats__race=session.race_id)


def _chart(moves: Sequence[TimedMove]) -> Chart:
    return bar_chart(
        [
            Datum(f"Move {number}: {move.took_ms} ms", move.took_ms, par=move.median_ms)
            for number, move in enumerate(moves, 1)
        ]
    )
