"""The same puzzle with other cards in other places, by a recipe that must never change.

The rules cannot tell one suit from another, nor one pair of ranks from the next, nor which pile
a card lies on. So a deck with those swapped has the same legal moves at every step.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256

from games.engine.cards import FACE_RANKS, RANKS, SUITS, Card, Deck
from games.engine.variants import Variant

# Groups of ranks that may take each other's place: ("A9", "28", "37", "46"), or ("J", "Q", "K").
Family = tuple[str, ...]
Order = Callable[[Iterable[str]], list[str]]


@cache
def families(variant: Variant) -> tuple[Family, ...]:
    """A group is two ranks that pair with each other, or one rank that pairs with no other."""

    def role(rank: str) -> tuple[bool, ...]:
        is_face = rank in FACE_RANKS and variant.all_faces != "nothing"
        pairs_with_itself = 2 * _value(rank) == variant.pair_total
        return rank in variant.single_ranks, rank in variant.set_ranks, is_face, pairs_with_itself

    def group(rank: str) -> str:
        wanted = variant.pair_total - _value(rank)
        return "".join(other for other in RANKS if other == rank or _value(other) == wanted)

    alike = defaultdict(list)
    for ranks in dict.fromkeys(map(group, RANKS)):
        alike[tuple(map(role, ranks))].append(ranks)
    return tuple(map(tuple, alike.values()))


def stand_ins(variant: Variant, seed: str, disguise: str) -> dict[Card, Card]:
    """The card that takes each card's place."""
    shuffled = _pack(variant, _order_by(f"{seed}:{disguise}"))
    return dict(zip(_pack(variant, list), shuffled, strict=True))


def disguised(variant: Variant, deck: Deck, seed: str, disguise: str) -> Deck:
    swaps = stand_ins(variant, seed, disguise)
    cards = [swaps[card] for card in deck]
    opening = _order_by(f"{seed}:{disguise}:pile")(cards[: variant.piles])
    if variant.face_up:
        # Each top takes the rest of its pile with it.
        piles = [cards.index(top) for top in opening]
        rows = range(0, len(cards), variant.piles)
        return tuple(cards[row + pile] for row in rows for pile in piles)
    return (*opening, *cards[variant.piles :])


def _pack(variant: Variant, order: Order) -> list[Card]:
    return [
        card
        for family in families(variant)
        for group in order(family)
        for rank in order(group)
        for card in order(rank + suit for suit in SUITS)
    ]


def _order_by(key: str) -> Order:
    return lambda names: sorted(names, key=lambda name: sha256(f"{key}:{name}".encode()).digest())


def _value(rank: str) -> int:
    return RANKS.index(rank) + 1
