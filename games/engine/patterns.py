"""What a player looks for: two ranks that pair, such as "37", or a set, such as "KKKK" or "JQK"."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations

from games.engine.cards import PACK, VALUE, Card, Deck
from games.engine.moves import Move
from games.engine.variants import Variant

# The rank of each of its cards, lowest first.
Pattern = str
Shuffle = Callable[[Sequence[Card]], Sequence[Card]]


@cache
def patterns(variant: Variant) -> tuple[Pattern, ...]:
    """Pairs, and then sets. A card that leaves alone takes no looking for."""
    pairing = [card for card in PACK if card[0] not in variant.set_ranks + variant.single_ranks]
    pairs = (
        low[0] + high[0]
        for low, high in combinations(pairing, 2)
        if VALUE[low] + VALUE[high] == variant.pair_total
    )
    return tuple(dict.fromkeys([*pairs, *(_set_of(variant, rank) for rank in variant.set_ranks)]))


def pattern_of(variant: Variant, move: Move) -> Pattern:
    """Of a pair or a park."""
    ranks = "".join(card[0] for card in move.cards)
    return _set_of(variant, ranks) if move.kind == "park" else ranks


def patterns_among(variant: Variant, cards: Iterable[Card]) -> list[Pattern]:
    showing = Counter(card[0] for card in cards)
    return [pattern for pattern in patterns(variant) if Counter(pattern) <= showing]


def deck_with_only(variant: Variant, pattern: Pattern, shuffle: Shuffle) -> Deck:
    """A deck from whose first board nothing but that pattern can leave."""
    shuffled = shuffle(PACK)
    board: list[Card] = []
    for rank in pattern:
        board.append(next(card for card in shuffled if card[0] == rank and card not in board))
    # Spare cards of the pattern's own ranks come last, since they make it easier to find.
    for card in sorted(shuffled, key=lambda card: card[0] in pattern):
        fits = card not in board and card[0] not in variant.single_ranks
        if fits and patterns_among(variant, [*board, card]) == [pattern]:
            board.append(card)
        if len(board) == variant.piles:
            break
    return (*shuffle(board), *(card for card in shuffled if card not in board))


def _set_of(variant: Variant, rank: str) -> Pattern:
    return rank * variant.slots if variant.set_of_one_rank else variant.set_ranks
