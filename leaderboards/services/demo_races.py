"""Made-up rated races between demo players, settled and rated as real ones are."""

import random
import uuid
from datetime import datetime, timedelta

from core.bulk_rows import insert_rows
from games.engine.seeds import deck_from_seed
from games.engine.variants import HEADLINE
from games.models import Action, GameSession
from games.races import aliases
from games.races.models import LATE_START, Kind, Race
from games.races.selectors import races
from games.races.services import settling
from games.services.publishing import winnable_seed
from leaderboards.services import demo_games

MOST_PLAYERS = 24
ROUNDS = 7
RACERS_A_RACE = 4
BETWEEN_ROUNDS = timedelta(hours=1)


def add_races(player_ids: list[int], now: datetime) -> None:
    chance, racers = random.Random(), player_ids[:MOST_PLAYERS]
    for rounds_ago in range(ROUNDS, 0, -1):
        chance.shuffle(racers)
        for first in range(0, len(racers) - 1, RACERS_A_RACE):
            field = racers[first : first + RACERS_A_RACE]
            _add_race(field, now - rounds_ago * BETWEEN_ROUNDS, chance)


def _add_race(player_ids: list[int], start: datetime, chance: random.Random) -> None:
    race = Race.objects.create(
        kind=Kind.QUICK,
        variant=HEADLINE.id,
        seed=winnable_seed(HEADLINE),
        rated=True,
        opened_at=start,
        starts_at=start,
        closes_at=start + LATE_START,
    )
    for player_id in player_ids:
        script = demo_games.script_for(HEADLINE, deck_from_seed(race.seed), chance)
        elapsed_ms = demo_games.time_taken_ms(player_id, script, chance)
        game = demo_games.DemoGame(uuid.uuid4(), player_id, script, start, elapsed_ms)
        session = GameSession.objects.create(
            variant=race.variant,
            occasion_code=race.occasion_code,
            deal_id=race.id,
            seed=race.seed,
            **game.session_fields(),
        )
        insert_rows(Action, demo_games.ACTION_COLUMNS, game.action_rows())
        race.racers.create(
            player_id=player_id,
            alias=aliases.alias_for(player_id),
            joined_at=start,
            seen_at=start,
            session=session,
            had_account=True,
        )
    settling.catch_up(races.standings(race, start + BETWEEN_ROUNDS / 2))
