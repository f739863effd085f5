"""Filling an empty site with plainly labelled demo players."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from heapq import nsmallest
from typing import Any

from django.db import connection, transaction

from accounts import names
from accounts.models import Player
from core.bulk_rows import insert_rows
from games import days
from games.engine.variants import HEADLINE, VARIANTS
from games.models import Action, Challenge, GameSession
from games.services import publishing, settling
from leaderboards.models import Entry, League
from leaderboards.services import demo_games, demo_races, indexing, leagues, ranking
from leaderboards.services.entries import enter_unrecorded

PREFIX = "demo-"
# Logs are most of the bulk. This many games from the top of a day's board, from its middle, and
# from the sample that reviews use have theirs.
LOGS_KEPT = 2_000
PLAYERS_OF_OTHER_VARIANTS = 25
LEAGUE_SIZE = 8

Progress = Callable[[int], object]


class SiteInUse(Exception):
    pass


def rows_to_write(players: int, day_count: int) -> int:
    others = min(players, PLAYERS_OF_OTHER_VARIANTS) * (len(VARIANTS) - 1)
    return players + 2 * day_count * (players + others)


def fill(players: int, day_count: int, now: datetime, progress: Progress) -> League:
    dates = [days.day_at(now) - ago * days.ONE_DAY for ago in range(day_count)]
    with transaction.atomic():
        if Entry.objects.exists() or Player.objects.filter(username__startswith=PREFIX).exists():
            raise SiteInUse("This site already has results, and the demo fills only an empty one.")
        player_ids = _add_players(players, now, progress)
        for variant in VARIANTS.values():
            publishing.publish(variant, dates)
        for challenge in Challenge.objects.filter(date__in=dates).order_by("pk"):
            count = players if challenge.rules == HEADLINE else PLAYERS_OF_OTHER_VARIANTS
            add_games(challenge, player_ids[:count], now, progress)
        demo_races.add_races(player_ids, now)
        league = _add_league(player_ids[:LEAGUE_SIZE])
    _analyse()
    settling.settle_due(now)
    ranking.refresh(now)
    indexing.mend_indexes(now)
    return league


def _add_players(count: int, now: datetime, progress: Progress) -> list[int]:
    labels = (f"{PREFIX}{number}" for number in range(1, count + 1))
    # "!" is a password that nothing matches.
    same = {"password": "!", "email": "", "date_joined": now, "is_active": True, "login_epoch": 0}
    same |= {"is_staff": False, "is_superuser": False}
    rows = ((name, *names.keys(name).values(), *same.values()) for name in labels)
    insert_rows(Player, ["username", "name_key", "name_look", *same], _reporting(rows, progress))
    demos = Player.objects.filter(username__startswith=PREFIX).order_by("pk")
    return list(demos.values_list("pk", flat=True))


def add_games(
    challenge: Challenge, player_ids: list[int], now: datetime, progress: Progress
) -> None:
    games = demo_games.make_games(challenge, player_ids, now)
    rows = (game.session_row(challenge) for game in games)
    insert_rows(GameSession, demo_games.SESSION_COLUMNS, _reporting(rows, progress))
    middle = max(0, (len(games) - LOGS_KEPT) // 2)
    logged = [*games[:LOGS_KEPT], *games[middle : middle + LOGS_KEPT], *nsmallest(LOGS_KEPT, games)]
    unique = {game.id: game for game in logged}.values()
    insert_rows(
        Action, demo_games.ACTION_COLUMNS, (r for game in unique for r in game.action_rows())
    )
    if len(games) > LOGS_KEPT:
        _analyse()
    enter_unrecorded(challenge)
    progress(len(games))


def _add_league(player_ids: list[int]) -> League:
    owner, *others = Player.objects.filter(pk__in=player_ids).order_by("pk")
    league = leagues.create(owner, "Demo league")
    for player in others:
        leagues.join(player, league.invitation or "")
    return league


def _analyse() -> None:
    """Without fresh statistics, the planner takes the filled tables for empty ones."""
    with connection.cursor() as cursor:
        for model in (Player, Challenge, GameSession, Entry):
            cursor.execute(f"ANALYZE {model._meta.db_table}")


def _reporting(rows: Iterable[Any], progress: Progress) -> Iterator[Any]:
    for row in rows:
        progress(1)
        yield row
