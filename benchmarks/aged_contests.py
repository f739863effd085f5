"""Finished races and tournaments, written in bulk for benchmarks/aged_site.py."""

import random
import uuid
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from games.engine.seeds import deck_from_seed
from games.engine.variants import HEADLINE
from games.models import GameSession
from games.races import aliases
from games.races.models import Kind, Race, Racer
from games.services.publishing import winnable_seed
from leaderboards.ratings.models import Rating, RatingChange
from leaderboards.services import demo_games
from leaderboards.tournaments.models import Attempt, Entrant, Round, TieBreak, Tournament

# The first tenth of the players race once a day, and the first 50 enter every tournament.
RACERS_SHARE, RACERS_A_RACE = 10, 4
ENTRANTS, ROUNDS = 50, 3
AN_HOUR = timedelta(hours=1)


@cache
def _deal() -> tuple[str, demo_games.Script]:
    seed = winnable_seed(HEADLINE)
    while not (
        script := demo_games.script_for(HEADLINE, deck_from_seed(seed), random.Random())
    ).won:
        pass
    return seed, script


def _game(player_id: int, start: datetime, place: int, **belongs_to: Any) -> GameSession:
    seed, script = _deal()
    game = demo_games.DemoGame(uuid.uuid4(), player_id, script, start, 30_000 + 1000 * place)
    return GameSession(variant=HEADLINE.id, seed=seed, **game.session_fields(), **belongs_to)


def add_races(player_ids: list[int], start: datetime) -> None:
    racers = player_ids[: len(player_ids) // RACERS_SHARE]
    random.shuffle(racers)
    times = dict.fromkeys(("opened_at", "starts_at"), start)
    times |= dict.fromkeys(("closes_at", "decided_at", "settled_at"), start + AN_HOUR)
    same = {"kind": Kind.QUICK, "variant": HEADLINE.id, "seed": _deal()[0], "rated": True}
    races, games, seats, changes = [], [], [], []
    for number, player_id in enumerate(racers):
        place = number % RACERS_A_RACE + 1
        if place == 1:
            races.append(Race(field_size=RACERS_A_RACE, **same, **times))
        games.append(
            game := _game(player_id, start, place, occasion_code="race", deal_id=races[-1].id)
        )
        who: dict[str, Any] = {"race": races[-1], "player_id": player_id}
        seen: dict[str, Any] = {"joined_at": start, "seen_at": start, "had_account": True}
        pace = [[0, 0], [game.score_ms, game.cleared]]
        seats.append(
            Racer(
                **who, **seen, alias=aliases.alias_for(number), session=game, pace=pace, place=place
            )
        )
        gains = {"mu_gain": 0, "sigma_gain": 0, "before": 1500, "after": 1510 - 4 * place}
        changes.append(
            RatingChange(**who, **gains, mu=25, sigma=3, at=start, rank=place, counted=True)
        )
    Race.objects.bulk_create(races)
    GameSession.objects.bulk_create(games)
    Racer.objects.bulk_create(seats)
    RatingChange.objects.bulk_create(changes)
    ratings = (Rating(player_id=id_, mu=25, sigma=3, points=1400 + id_, races=9) for id_ in racers)
    Rating.objects.bulk_create(ratings, ignore_conflicts=True)


def add_tournament(player_ids: list[int], start: datetime, entrants: int = ENTRANTS) -> Tournament:
    end = start + AN_HOUR
    tournament = Tournament.objects.create(
        name=f"Cup of {start:%-d %B}",
        rounds_counted=ROUNDS,
        tie_break=TieBreak.TIME,
        made_at=start,
        starts_at=start,
        confirmed_at=end,
        has_podium=True,
    )
    entered = Entrant.objects.bulk_create(
        Entrant(
            tournament=tournament, player_id=id_, entered_at=start, place=n, is_on_podium=n <= 3
        )
        for n, id_ in enumerate(random.sample(player_ids[:entrants], entrants), 1)
    )
    times = {"opens_at": start, "closes_at": end, "settled_at": end}
    for number in range(1, ROUNDS + 1):
        round_ = Round.objects.create(
            tournament=tournament, number=number, variant=HEADLINE.id, seed=_deal()[0], **times
        )
        games = GameSession.objects.bulk_create(
            _game(entrant.player_id, start, n, occasion_code="round", deal_id=round_.id)
            for n, entrant in enumerate(entered)
        )
        Attempt.objects.bulk_create(
            Attempt(
                round=round_,
                entrant=entrant,
                session=game,
                is_screened=True,
                points=100 - 100 * n // entrants,
            )
            for n, (entrant, game) in enumerate(zip(entered, games, strict=True))
        )
    return tournament
