"""How often the pacing sign marks simulated players. Run it with `python -m benchmarks.pacing`.

The people are a model, not data: they look at cards one by one until they find a move.
"""

import os
import random
from collections.abc import Callable
from importlib import import_module
from itertools import count, islice
from statistics import fmean
from typing import Any

import django

from games.engine import rules, solver
from games.engine.cards import Card, Deck
from games.engine.moves import RESIGN, Move
from games.engine.position import Position, deal
from games.engine.seeds import deck_from_seed
from games.engine.sieve import can_be_won
from games.engine.variants import VARIANTS, Variant

PLAYERS = 200
DEALS = 40

# From a position, the move that is made and the milliseconds that it takes.
Player = Callable[[Position, random.Random], tuple[Move, float]]


def person(ms_a_card: int, tap_ms: int, noise: float) -> Player:
    def play(position: Position, chance: random.Random) -> tuple[Move, float]:
        moves = list(solver.safe_moves(position))
        parks = [move for move in moves if move.kind == "park"]
        if position.reserve and parks:
            move, cards_seen = parks[0], 0
        else:
            move, cards_seen = _search(
                chance.sample(position.showing, len(position.showing)), moves
            )
        ms = tap_ms * max(1, len(move.cards)) + ms_a_card * cards_seen
        return move, ms * chance.lognormvariate(0, noise)

    return play


def _search(cards: list[Card], moves: list[Move]) -> tuple[Move, int]:
    for seen, card in enumerate(cards, 1):
        if found := next((move for move in moves if card in move.cards), None):
            return found, seen
    return moves[0], len(cards)


def timer(pause_ms: Callable[[random.Random], float]) -> Player:
    return lambda position, chance: (solver.best_move(position) or RESIGN, pause_ms(chance))


PEOPLE = {
    "a beginner": person(ms_a_card=400, tap_ms=450, noise=0.4),
    "a regular": person(ms_a_card=150, tap_ms=300, noise=0.35),
    "an expert": person(ms_a_card=50, tap_ms=200, noise=0.3),
    "a distracted regular": person(ms_a_card=150, tap_ms=300, noise=0.9),
}
BOTS = {
    "a timer of 0.4 to 1.4 s": timer(lambda chance: chance.uniform(400, 1400)),
    "a skewed timer": timer(lambda chance: 700 * chance.lognormvariate(0, 0.5)),
}


def share_marked(player: Player, variant: Variant, games: int, players: int = PLAYERS) -> float:
    pacing, chance = import_module("games.fair_play.pacing"), random.Random(1)
    decks = (deck_from_seed(f"{number:064x}") for number in count())
    deals = list(islice((deck for deck in decks if can_be_won(variant, deck)), DEALS))
    return fmean(
        pacing.shows_in([_game(player, variant, d, chance) for d in chance.sample(deals, games)])
        for _ in range(players)
    )


def _game(player: Player, variant: Variant, deck: Deck, chance: random.Random) -> Any:
    timelines, models = import_module("games.selectors.timelines"), import_module("games.models")
    position, at_ms, log = deal(variant, deck), 0.0, list[Any]()
    while not position.won:
        move, took_ms = player(position, chance)
        position, at_ms = rules.after(position, move), at_ms + took_ms
        log.append(timelines.Logged(move, round(at_ms), batch=len(log)))
    session = models.GameSession(
        variant=variant.id, occasion_code="practice", practice_deck=" ".join(deck)
    )
    return timelines.Timeline(session, log)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    for variant in (each for each in VARIANTS.values() if each.slots and not each.face_up):
        for name, player in (PEOPLE | BOTS).items():
            shares = [f"{share_marked(player, variant, games):.1%}" for games in (3, 5)]
            print(f"{variant.name}, {name}: {shares[0]} after 3 wins, {shares[1]} after 5")


if __name__ == "__main__":
    main()
