"""Run inside a site, these give it a past in which everyone played every day."""

import random
import secrets
import uuid
from datetime import date, datetime

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts import names
from accounts.models import AuditRecord, Player
from benchmarks import aged_contests
from core.bulk_rows import Select, insert, insert_rows
from games import days
from games.engine.variants import HEADLINE, VARIANTS
from games.models import Action, Challenge, GameSession, Status
from games.services import publishing, settling
from leaderboards.figures.services import DAYS_A_RUN, roll_up
from leaderboards.models import League, Membership
from leaderboards.services import champions, demo, demo_games, indexing, ranking
from leaderboards.services.entries import enter_unrecorded

# Only these players' past games have logs, which would otherwise be most of the bulk.
REGULARS = 8
LEAGUE_SIZE = 10


def add_a_past(players: int, day_count: int) -> None:
    """Up to yesterday, with leagues, daily races and a weekly tournament."""
    now = timezone.now()
    dates = [days.day_at(now) - ago * days.ONE_DAY for ago in range(day_count, 0, -1)]
    player_ids = _add_players("regular", players)
    _add_leagues(player_ids, days.opening(dates[0]))
    for day in dates:
        with transaction.atomic():
            _add_day(day, player_ids, offered=True)
            Challenge.objects.bulk_create(
                Challenge(date=day, variant=other, seed=secrets.token_hex(32), difficulty=1)
                for other in VARIANTS.keys() - {HEADLINE.id}
            )
            aged_contests.add_races(player_ids, days.opening(day))
            if (dates[-1] - day).days % 7 == 0:
                aged_contests.add_tournament(player_ids, days.opening(day))
            AuditRecord.objects.create(action="renamed", player_id=random.choice(player_ids))
        # Stale statistics would have the planner take the growing tables for empty ones.
        if (day - dates[0]).days in (0, 3, 20):
            _analyse()
    _analyse()
    _run_the_jobs(now, day_count)


def add_today() -> None:
    """Everyone has finished, and has a log."""
    now = timezone.now()
    player_ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    demo.add_games(publishing.todays_challenge(HEADLINE, now), player_ids, now, lambda rows: None)
    indexing.mend_indexes(now)
    _analyse()


def add_a_large_day(players: int) -> None:
    """Long ago and not on offer, so that the worker leaves it until it is. One in 20 is open."""
    with transaction.atomic():
        day = days.day_at(timezone.now()) - 400 * days.ONE_DAY
        _add_day(day, _add_players("visitor", players), offered=False)
    _analyse()


def add_a_crowd_today(thousands: int) -> None:
    """A thousand players, and PostgreSQL's copies of them. One game in 20 is open."""
    now = timezone.now()
    challenge = publishing.todays_challenge(HEADLINE, now)
    with transaction.atomic(), connection.cursor() as cursor:
        # Checking each row's foreign keys would take as long as all the rest.
        cursor.execute("SET LOCAL session_replication_role = replica")
        player_ids = _add_players("player", 1000)
        games = demo_games.make_games(challenge, player_ids, now)
        insert_rows(
            GameSession, demo_games.SESSION_COLUMNS, (g.session_row(challenge) for g in games)
        )
        _leave_some_open(games)
        step, copies = max(player_ids), thousands - 1
        renamed = {key: f"md5({key} || n)" for key in ("name_key", "name_look")}
        renamed["username"] = "username || '-' || n"
        _copy_rows(Player, copies, id=f"id + n * {step}", **renamed)
        cursor.execute("SELECT setval('accounts_player_id_seq', max(id)) FROM accounts_player")
        own = {"id": "gen_random_uuid()", "player_id": f"player_id + n * {step}"}
        _copy_rows(GameSession, copies, **own, score_ms="score_ms + n")
        cursor.execute("ANALYZE")
        enter_unrecorded(challenge)
    _analyse()


def _copy_rows(model: type[Model], copies: int, **changed: str) -> None:
    """The changed columns are SQL, in which n is the number of the copy."""
    table, columns = model._meta.db_table, [str(f.column) for f in model._meta.concrete_fields]
    values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
    source = f"SELECT {values} FROM generate_series(1, {copies}) n, {table} ORDER BY n"
    insert(model, Select(columns, source, ()))


def _leave_some_open(games: list[demo_games.DemoGame]) -> None:
    left_open = GameSession.objects.filter(pk__in=[game.id for game in games[::20]])
    left_open.update(status=Status.PLAYING, finished_at=None, score_ms=None)


def _add_players(prefix: str, count: int) -> list[int]:
    new = [Player(username=f"{prefix}-{number}", password="!") for number in range(count)]
    for player in new:
        vars(player).update(names.keys(str(player)))
    return [player.pk for player in Player.objects.bulk_create(new)]


def _add_leagues(player_ids: list[int], since: datetime) -> None:
    for first in range(0, len(player_ids), LEAGUE_SIZE):
        members = player_ids[first : first + LEAGUE_SIZE]
        league = League.objects.create(
            name=f"League {first}", owner_id=members[0], invitation=secrets.token_hex(8)
        )
        Membership.objects.bulk_create(Membership(league=league, player_id=id_) for id_ in members)
    Membership.objects.update(joined_at=since)


def _add_day(day: date, player_ids: list[int], *, offered: bool) -> None:
    seed = publishing.winnable_seed(HEADLINE)
    challenge = Challenge.objects.create(
        date=day, variant=HEADLINE.id, seed=seed, difficulty=1, offered=offered
    )
    script, start = demo_games.make_script(challenge, random.Random()), challenge.opens_at
    games = [
        demo_games.DemoGame(
            uuid.uuid4(), player_id, script, start, random.randrange(20_000, 200_000)
        )
        for player_id in player_ids
    ]
    insert_rows(GameSession, demo_games.SESSION_COLUMNS, (g.session_row(challenge) for g in games))
    logs = (row for game in games[:REGULARS] for row in game.action_rows())
    insert_rows(Action, demo_games.ACTION_COLUMNS, logs)
    if not offered:
        _leave_some_open(games)
    enter_unrecorded(challenge)


def _run_the_jobs(now: datetime, day_count: int) -> None:
    # In one transaction, since nobody is playing yet.
    with transaction.atomic():
        settling.settle_due(now)
    _analyse()
    with transaction.atomic():
        ranking.refresh(now)
    _analyse()
    with transaction.atomic():
        for _ in range(day_count // champions.WEEKS_A_RUN + 1):
            champions.crown_due(now)
        for _ in range(day_count // DAYS_A_RUN + 1):
            roll_up(now)
    _analyse()


def _analyse() -> None:
    """As autovacuum would have by now. A site on SQLite has no statistics."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
