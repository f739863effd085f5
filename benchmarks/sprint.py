"""A sprint's luck, its referee, and what dealing costs. The people are pacing.py's."""

import multiprocessing
import random
import time
from collections.abc import Iterator
from functools import cache
from itertools import count, islice, product
from statistics import fmean, quantiles, variance

from benchmarks.lab import Lab, report
from benchmarks.pacing import BOTS, PEOPLE, Player
from games.engine import rules
from games.engine.cards import Deck
from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.engine.sieve import can_be_won
from games.engine.variants import HEADLINE
from games.fair_play import pacing, signs
from games.models import GameSession
from games.selectors.timelines import Logged, Timeline
from games.sprints.deals import deck_after
from games.sprints.models import DURATION, SPRINT
from games.waits import TURN_MS

COMPARED = ("a beginner", "a regular", "an expert")
SEEDS = 60
PLAYS_OF_EACH = 8
DEALS_TIMED = 700
MOST_DEALS = 16


def measure(lab: Lab) -> None:
    cases = list(product(reversed(COMPARED), (True, False)))
    with multiprocessing.get_context("fork").Pool() as pool:
        spreads = dict(zip(cases, pool.starmap(_spread, cases, chunksize=1), strict=True))
    for name in COMPARED:
        mean, luck, form = spreads[name, True]
        shuffled_mean, shuffled_luck, _ = spreads[name, False]
        report(
            f"A Tens sprint by {name}: the standard deviation that is due to the deals",
            f"{luck:.1f} of {mean:.0f} cards ({luck / mean:.1%}), and {form:.1f} to their play",
            f"{shuffled_luck / shuffled_mean:.1%} on winnable shuffles",
        )
    for name, player in (PEOPLE | BOTS).items():
        report(f"{SEEDS} Tens sprints by {name}", _refereed(player), "the referee's signs")
    times = [_ms_to_deal(number) for number in range(DEALS_TIMED)]
    figure = f"mean {fmean(times):.1f} ms, p99 {quantiles(times, n=100)[-1]:.1f} ms"
    report("Building a deal of Tens", figure, f"a card's turn {TURN_MS} ms")


def _spread(name: str, is_levelled: bool) -> tuple[float, float, float]:
    """The mean count, and its deviation between sets of deals and within one."""
    player, chance = PEOPLE[name], random.Random(1)
    counts = [
        [_play(player, _decks(seed, is_levelled), chance)[0] for _ in range(PLAYS_OF_EACH)]
        for seed in range(SEEDS)
    ]
    means, within = list(map(fmean, counts)), fmean(map(variance, counts))
    between = max(0, variance(means) - within / PLAYS_OF_EACH)
    return fmean(means), between**0.5, within**0.5


def _decks(seed: int, is_levelled: bool) -> Iterator[Deck]:
    if is_levelled:
        return (deck_after(HEADLINE.id, str(seed), won) for won in count())
    return iter(_winnable_shuffles(seed))


@cache
def _winnable_shuffles(seed: int) -> list[Deck]:
    shuffles = (deck_from_seed(f"{seed}:{number}") for number in count())
    return list(islice((deck for deck in shuffles if can_be_won(HEADLINE, deck)), MOST_DEALS))


def _refereed(player: Player) -> str:
    chance, runs = random.Random(1), []
    for seed in range(SEEDS):
        cleared, log = _play(player, _decks(seed, is_levelled=True), chance)
        game = GameSession(
            variant=HEADLINE.id, occasion_code=SPRINT, seed=str(seed), cleared=cleared
        )
        runs.append(Timeline(game, log))
    counts = {
        "too fast": sum(map(signs.is_too_fast, runs)),
        "too even": sum(map(signs.is_machine_even, runs)),
        "early": sum(map(signs.has_early_moves, runs)),
        "paced": sum(pacing.shows_in([run]) for run in runs),
    }
    return ", ".join(f"{found} {sign}" for sign, found in counts.items())


def _play(player: Player, decks: Iterator[Deck], chance: random.Random) -> tuple[int, list[Logged]]:
    """The count, and the moves."""
    at_ms, earlier, log = 0.0, 0, list[Logged]()
    while True:
        position, at_ms = deal(HEADLINE, next(decks)), at_ms + TURN_MS
        while not position.won:
            move, took_ms = player(position, chance)
            if (at_ms := at_ms + took_ms) > DURATION.total_seconds() * 1000:
                return earlier + position.cleared, log
            log.append(Logged(move, round(at_ms), batch=len(log)))
            position = rules.after(position, move)
        earlier += position.cleared


def _ms_to_deal(number: int) -> float:
    began = time.process_time()
    deck_after(HEADLINE.id, f"timed {number}", number % 7)
    return 1000 * (time.process_time() - began)
