"""This process's stock of deals, made ahead on a thread of their own so that no move waits.

They are kept only in memory. Any process can make any of them again from the run's seed.
"""

import threading
from concurrent.futures import ThreadPoolExecutor

from games.engine.cards import Deck
from games.sprints import deals

MOST_KEPT = 4096
# The deal after the next must be ready by the time that the next is on the table.
AHEAD = 2

# Oldest first, by variant, seed and deals won.
_stock: dict[tuple[str, str, int], Deck] = {}
_lock = threading.Lock()
_ahead = ThreadPoolExecutor(1, "dealer")


def deck_after(variant_id: str, seed: str, deals_won: int) -> Deck:
    """Made here and now if it is not in stock."""
    key = variant_id, seed, deals_won
    if (deck := _stock.get(key)) is None:
        deck = deals.deck_after(*key)
        with _lock:
            _stock[key] = deck
            if len(_stock) > MOST_KEPT:
                del _stock[next(iter(_stock))]
    return deck


def is_ready(variant_id: str, seed: str, deals_won: int) -> bool:
    """Whether it has the deal on the table and the next, which is all that one request can need."""
    return all((variant_id, seed, won) in _stock for won in (deals_won, deals_won + 1))


def deal_ahead(variant_id: str, seed: str, deals_won: int) -> None:
    for won in range(deals_won, deals_won + AHEAD + 1):
        if (variant_id, seed, won) not in _stock:
            _ahead.submit(deck_after, variant_id, seed, won)
