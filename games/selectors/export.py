from typing import Any

from django.db.models import Prefetch

from accounts.models import Player
from games.models import Action, GameSession
from games.selectors.sessions import sessions_of


def exported_games(player: Player) -> list[dict[str, Any]]:
    log = Prefetch("actions", Action.objects.order_by("number"))
    sessions = sessions_of(player).order_by("started_at").prefetch_related(log)
    return [_exported_game(session) for session in sessions]


def _exported_game(session: GameSession) -> dict[str, Any]:
    fields = (
        "id",
        "variant",
        "status",
        "cleared",
        "undos",
        "hints",
        "score_ms",
        "superseded",
        "browser",
    )
    return {field: getattr(session, field) for field in fields} | {
        "date": session.challenge.date if session.challenge else None,
        "deck": session.practice_deck.split() or None,
        "started_at": session.started_at,
        "finished_at": session.finished_at,
        "actions": [{"move": action.move, "at": action.at} for action in session.actions.all()],
    }


def exported_exposures(player: Player) -> list[Any]:
    return list(player.exposures.values("at", "challenge__date", "challenge__variant"))
