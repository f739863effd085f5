from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import F, Model, Q, QuerySet, Window
from django.db.models.functions import Rank

from accounts.models import Player
from games.models import Challenge, GameSession, Status
from leaderboards import selectors
from leaderboards.models import Entry, FinalRank


def record_result(session: GameSession) -> None:
    if session.challenge_id:
        _enter(GameSession.objects.filter(pk=session.pk))


def close_board(challenge: Challenge) -> None:
    _enter(challenge.sessions.filter(entry=None))
    ranks = selectors.listed_entries(challenge).annotate(rank=Window(Rank(), order_by="sort_key"))
    _insert_from(FinalRank, ["entry_id", "rank"], ranks.values_list("id", "rank"))


def merge_results(guest: Player, account: Player) -> None:
    guest.entries.filter(session__superseded=True).delete()
    guest.entries.filter(challenge__settled_at=None).update(listed=True)
    guest.entries.update(player=account)


def _enter(sessions: QuerySet[GameSession]) -> None:
    """Makes the entries of finished attempts, one or a million, without loading them."""
    columns: dict[str, Any] = {
        "session_id": F("id"),
        "challenge_id": F("challenge_id"),
        "player_id": F("player_id"),
        "won": Q(status=Status.WON),
        "cleared": F("cleared"),
        "score_ms": F("score_ms"),
        "listed": Q(player__username__isnull=False),
    }
    _insert_from(
        Entry, list(columns), sessions.filter(superseded=False).values_list(*columns.values())
    )


def _insert_from(model: type[Model], columns: Sequence[str], rows: QuerySet[Any, Any]) -> None:
    """INSERT … SELECT, which the ORM lacks."""
    select, parameters = rows.query.sql_with_params()
    names = ", ".join(map(connection.ops.quote_name, columns))
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({names}) {select}", parameters)
