"""Run inside a site, these give it a past. A few players' games have logs, of hints alone."""

import random
import secrets
import uuid
from datetime import date, timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from games import days
from games.models import Action, Challenge, GameSession
from games.services import settling
from leaderboards.services import demo_games, ranking
from leaderboards.services.bulk import insert_rows
from leaderboards.services.entries import enter_unrecorded

REGULARS, MOVES = 8, 34


def add_a_year(players: int) -> None:
    """Up to the day before yesterday, all of it final."""
    now = timezone.now()
    # In one transaction, since nobody is playing yet.
    with transaction.atomic():
        player_ids = _add_players("regular", players)
        for ago in range(366, 1, -1):
            _add_day(days.day_at(now) - ago * days.ONE_DAY, player_ids, offered=True)
    _analyse()
    with transaction.atomic():
        settling.settle_due(now)
        ranking.refresh()
    _analyse()


def add_a_large_day(players: int) -> None:
    """Long ago and not on offer, so that the worker leaves it until it is. One in 20 is open."""
    with transaction.atomic():
        day = days.day_at(timezone.now()) - 400 * days.ONE_DAY
        _add_day(day, _add_players("visitor", players), offered=False)
    _analyse()


def _add_players(prefix: str, count: int) -> list[int]:
    new = [Player(username=f"{prefix}-{number}", password="!") for number in range(count)]
    return [player.pk for player in Player.objects.bulk_create(new)]


def _add_day(day: date, player_ids: list[int], *, offered: bool) -> None:
    seed = secrets.token_hex(32)
    challenge = Challenge.objects.create(
        date=day, variant="tens", seed=seed, difficulty=1, offered=offered
    )
    start, rows = challenge.opens_at, list[tuple[Any, ...]]()
    for place, player_id in enumerate(player_ids):
        score_ms = random.randrange(20_000, 200_000)
        is_open = not offered and place % 20 == 0
        end = (None, None) if is_open else (start + timedelta(milliseconds=score_ms), score_ms)
        game = (uuid.uuid4(), player_id, challenge.pk, "tens", "", False, "", "", "", MOVES)
        rows.append((*game, "playing" if is_open else "won", 52, 0, 0, start, *end))
    insert_rows(GameSession, demo_games.SESSION_COLUMNS, rows)
    log = ((row[0], n + 1, n, "hint", start) for row in rows[:REGULARS] for n in range(MOVES))
    insert_rows(Action, demo_games.ACTION_COLUMNS, log)
    enter_unrecorded(challenge)


def _analyse() -> None:
    """As autovacuum would have by now. A site on SQLite has no statistics."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
