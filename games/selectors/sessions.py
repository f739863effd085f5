from collections.abc import Iterator
from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from accounts.models import Player
from core.built_once import built_once
from games import days
from games.engine.moves import Move
from games.models import PRACTICE, Action, GameSession, Status


def sessions_of(player: Player | None) -> QuerySet[GameSession]:
    sessions = GameSession.objects.select_related("challenge")
    return sessions.filter(player=player) if player else sessions.none()


def attempts_of(player: Player | None) -> QuerySet[GameSession]:
    return sessions_of(player).filter(challenge__isnull=False, superseded=False)


def attempt_to_show(player: Player | None, variant_id: str, now: datetime) -> GameSession | None:
    """Yesterday's attempt while it can still be finished, or else today's."""
    today = days.day_at(now)
    live_days: set[date] = {days.day_at(now - days.GRACE - days.LONGEST_OVERRUN), today}
    attempts = attempts_of(player).filter(variant=variant_id, challenge__date__in=live_days)
    for attempt in attempts.order_by("started_at"):
        is_over = attempt.finished or attempt.is_past_deadline(now)
        if not is_over or days.day_at(attempt.started_at) == today:
            return attempt
    return None


def ranked_wins_like(session: GameSession) -> QuerySet[GameSession]:
    """Its player's wins at its variant, newest first, without practice."""
    wins = GameSession.objects.filter(
        player=session.player_id, variant=session.variant, status=Status.WON
    ).exclude(occasion_code=PRACTICE)
    return wins.select_related("challenge").order_by("-started_at")


def was_last_request(session_id: UUID, version: int, moves: list[Move]) -> bool:
    since = Action.objects.filter(session=session_id, number__gt=version).order_by("number")
    logged = since.values_list("batch", "move")[: len(moves) + 1]
    return list(logged) == [(version, str(move)) for move in moves]


def in_batches(sessions: QuerySet[GameSession], most_actions: int) -> Iterator[list[UUID]]:
    """The sessions' ids, in batches that close once they hold that many actions."""
    batch, actions = [], 0
    for session_id, version in list(sessions.values_list("id", "version")):
        batch.append(session_id)
        # A game's own row costs about as much as a few actions.
        actions += version + 10
        if actions >= most_actions:
            yield batch
            batch, actions = [], 0
    if batch:
        yield batch


def browser_played_before(session: GameSession) -> bool:
    """Whether this browser had already begun the same deal."""
    deal = session.challenge_id, session.deal_id
    with connection.cursor() as cursor:
        cursor.execute(*_begun_before(*deal, session.browser, session.started_at))
        return cursor.fetchone() is not None


@built_once
def _begun_before(
    challenge_id: int | None,
    deal_id: UUID | None,
    browser: str,
    at: datetime,
) -> QuerySet[GameSession, Any]:
    same_deal = GameSession.objects.filter(challenge=challenge_id, deal_id=deal_id)
    earlier = same_deal.filter(browser=browser, started_at__lt=at)
    return earlier.exclude(browser="").values_list("pk")[:1]


def finished_game(session_id: UUID) -> GameSession | None:
    games = GameSession.objects.select_related("challenge", "player")
    return games.filter(pk=session_id, finished_at__isnull=False).first()
