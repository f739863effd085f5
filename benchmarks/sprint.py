"""How much of a sprint's count is luck, and what dealing costs. The people are pacing.py's."""

import random
import time
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from statistics import fmean, quantiles, variance

from benchmarks.lab import Lab, report
from benchmarks.pacing import PEOPLE, Player
from games.engine import rules
from games.engine.cards import Deck
from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.engine.sieve import can_be_won
from games.engine.variants import HEADLINE
from games.sprints.deals import SPRINT_VARIANTS, deck_after
from games.sprints.models import DURATION
from games.waits import TURN_MS

SEEDS = 60
PLAYS_OF_EACH = 8
DEALS_TIMED = 700
MOST_DEALS = 16


def measure(lab: Lab | None = None) -> None:
    for name in ("a beginner", "a regular", "an expert"):
        mean, luck, form = _spread(PEOPLE[name], is_levelled=True)
        shuffled_mean, shuffled_luck, _ = _spread(PEOPLE[name], is_levelled=False)
        report(
            f"A Tens sprint by {name}: the standard deviation that is due to the deals",
            f"{luck:.1f} of {mean:.0f} cards ({luck / mean:.1%}), and {form:.1f} to their play",
            f"{shuffled_luck / shuffled_mean:.1%} on winnable shuffles",
        )
    for variant in SPRINT_VARIANTS.values():
        times = [_ms_to_deal(variant.id, number) for number in range(DEALS_TIMED)]
        figure = f"mean {fmean(times):.1f} ms, p99 {quantiles(times, n=100)[-1]:.1f} ms"
        report(f"Building a deal of {variant.name}", figure, f"a card's turn {TURN_MS} ms")


def _spread(player: Player, *, is_levelled: bool) -> tuple[float, float, float]:
    """The mean count, and its deviation between sets of deals and within one."""
    chance = random.Random(1)
    counts = [
        [_cleared(player, _decks(seed, is_levelled), chance) for _ in range(PLAYS_OF_EACH)]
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


def _cleared(player: Player, decks: Iterator[Deck], chance: random.Random) -> int:
    left_ms, earlier = DURATION.total_seconds() * 1000, 0
    while True:
        position, left_ms = deal(HEADLINE, next(decks)), left_ms - TURN_MS
        while not position.won:
            move, took_ms = player(position, chance)
            if (left_ms := left_ms - took_ms) < 0:
                return earlier + position.cleared
            position = rules.after(position, move)
        earlier += position.cleared


def _ms_to_deal(variant_id: str, number: int) -> float:
    began = time.process_time()
    deck_after(variant_id, f"timed {number}", number % 7)
    return 1000 * (time.process_time() - began)
