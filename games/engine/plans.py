"""The exact solver for a game with every card face up. It searches plans, not moves.

A plan gives each card its partner. It can be played out unless some card would have to leave
before itself, and then the order of play is no matter. So the search never tries two orders of the
same moves, and drops a plan as soon as it ties such a knot.

Sets of cards are bit masks here, with a bit for each card's place in the pack.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from games.engine.cards import PACK, PLACE_IN_PACK, VALUE, Card
from games.engine.errors import SearchTooLong
from games.engine.moves import Move, move_of
from games.engine.position import Position
from games.engine.variants import Variant

# For each place in the pack, all the cards that must leave before that card can.
Waits = list[int]

_steps_left = ContextVar("steps_left", default=inf)


class Plan(NamedTuple):
    pairs: frozenset[Move]
    waits: Waits

    def allows(self, position: Position, move: Move) -> bool:
        """Whether a legal move follows the plan, in a position that the plan has led to."""
        if move.kind == "pair":
            return move in self.pairs
        left = _mask(card for pile in position.piles for card in pile)
        return not self.waits[PLACE_IN_PACK[move.cards[0]]] & left


class Finding(NamedTuple):
    plan: Plan | None
    # How many part-made plans were looked at. 1 means that the knot is there to be seen.
    steps: int


@contextmanager
def limited_to(steps: int) -> Iterator[None]:
    """All the searches inside share these steps, and the one that runs out raises SearchTooLong."""
    before = _steps_left.set(steps)
    try:
        yield
    finally:
        _steps_left.reset(before)


def winning_plan(position: Position) -> Plan | None:
    return search(position).plan


@lru_cache(maxsize=1024)
def search(position: Position) -> Finding:
    waits = [0] * len(PACK)
    left = 0
    for pile in position.piles:
        above = 0
        for place in map(PLACE_IN_PACK.__getitem__, pile):
            waits[place] = above
            above |= 1 << place
        left |= above
    variant, parked = position.variant, _mask(position.reserve)
    sets = [cards for cards in _sets(variant) if cards & (left | parked)]
    if any(cards & ~(left | parked) for cards in sets):
        return Finding(None, 1)
    for begun in (cards for cards in sets if cards & parked):
        waits = _waiting_for(waits, sum(sets) & ~begun, begun)
    searching = _Search(variant, sets)
    plan = searching.extend(waits, left & ~sum(sets))
    _steps_left.set(searching.most_steps - searching.steps)
    return Finding(plan, searching.steps)


class _Search:
    def __init__(self, variant: Variant, sets: list[int]) -> None:
        self.steps, self.most_steps = 0, _steps_left.get()
        self.partners = _partners(variant)
        self.sets = [(cards, list(_places(cards))) for cards in sets]
        # How often each rank has been the one in a knot. Those are tried first, so that a lost
        # game is not proved lost over again for every choice that has nothing to do with it.
        self.trouble = dict.fromkeys(self.partners, 1)

    def extend(self, waits: Waits, single: int) -> Plan | None:
        """Finds partners for the cards that are still single."""
        self.steps += 1
        if self.steps > self.most_steps:
            raise SearchTooLong
        if not (waits := self._with_sets_in_turn(waits)):
            return None
        if not single:
            return Plan(frozenset(), waits)
        card, partners = self._tightest(waits, single)
        for partner in partners:
            both = 1 << card | 1 << partner
            if plan := self.extend(_together(waits, card, partner), single & ~both):
                return Plan(plan.pairs | {move_of("pair", PACK[card], PACK[partner])}, plan.waits)
        self.trouble[self.partners[card]] += 1
        return None

    def _tightest(self, waits: Waits, single: int) -> tuple[int, list[int]]:
        """The card with least choice, and its choices: those neither before nor after it."""
        best: tuple[float, int, list[int]] | None = None
        for card in _places(single):
            kin, before = self.partners[card], waits[card]
            partners = [
                other
                for other in kin
                if (single & ~before) >> other & 1 and other != card
                if not waits[other] >> card & 1
            ]
            if len(partners) <= 1:
                return card, partners
            freedom = len(partners) / self.trouble[kin]
            if best is None or freedom < best[0]:
                best = freedom, card, partners
        assert best
        return best[1:]

    def _with_sets_in_turn(self, waits: Waits) -> Waits:
        """One set is parked at a time, so if one king waits for a queen, all wait for all.

        Empty if two sets would wait for each other.
        """
        settled = False
        while not settled:
            settled = True
            for cards, places in self.sets:
                some, every = 0, -1
                for place in places:
                    some, every = some | waits[place], every & waits[place]
                for other, _ in self.sets:
                    if other != cards and other & some and other & ~every:
                        waits, settled = _waiting_for(waits, cards, other), False
                        if any(waits[place] >> place & 1 for place in places):
                            return []
        return waits


def _together(waits: Waits, card: int, partner: int) -> Waits:
    """Each now waits for what the other did, and whatever waited for one waits for both."""
    both, earlier = 1 << card | 1 << partner, waits[card] | waits[partner]
    waits = [before | earlier | both if before & both else before for before in waits]
    waits[card] = waits[partner] = earlier
    return waits


def _waiting_for(waits: Waits, later: int, earlier: int) -> Waits:
    for place in _places(earlier):
        earlier |= waits[place]
    return [
        before | earlier if (before | 1 << place) & later else before
        for place, before in enumerate(waits)
    ]


@cache
def _partners(variant: Variant) -> list[tuple[int, ...]]:
    return [
        tuple(PLACE_IN_PACK[b] for b in PACK if VALUE[a] + VALUE[b] == variant.pair_total)
        for a in PACK
    ]


@cache
def _sets(variant: Variant) -> list[int]:
    return [_mask(card for card in PACK if card[0] == rank) for rank in variant.set_ranks]


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << PLACE_IN_PACK[card] for card in cards)


def _places(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
