from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from accounts.models import Player
from games.models import Action, GameSession
from games.selectors.sessions import in_batches, sessions_of

ACTIONS_AT_ONCE = 2_000
AS_STORED = (
    *("id", "variant", "status", "cleared", "undos", "hints", "score_ms", "superseded", "browser"),
    *("started_at", "finished_at", "disguise", "given_back_ms", "record_grade"),
)


def each_exported_game(player: Player) -> Iterator[dict[str, Any]]:
    for batch in in_batches(sessions_of(player).order_by("started_at"), ACTIONS_AT_ONCE):
        logs = defaultdict(list)
        actions = Action.objects.filter(session__in=batch).order_by("session", "number")
        for session_id, move, at in actions.values_list("session", "move", "at"):
            logs[session_id].append({"move": move, "at": at})
        sessions = GameSession.objects.select_related("challenge").in_bulk(batch)
        for session in (sessions[id_] for id_ in batch if id_ in sessions):
            yield _exported_game(session) | {"actions": logs[session.id]}


def _exported_game(session: GameSession) -> dict[str, Any]:
    occasion = session.occasion
    return {field: getattr(session, field) for field in AS_STORED} | {
        "kind": occasion.kind,
        "date": occasion.day,
        "deck": None if occasion.is_contest else list(occasion.deck),
    }


def exported_exposures(player: Player) -> list[Any]:
    return list(player.exposures.values("at", "challenge__date", "challenge__variant"))
