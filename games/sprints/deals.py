"""A sprint's deals, by a recipe that must never change, since stored runs are replayed with it.

Searching shuffles for a winnable deal of one level takes too long. So a deal is built instead: it
is played as the solver would play it, and each card is chosen as it is drawn, to keep the game
alive and near its level. Nothing has to be stored, and nothing can run out.

The play here knows only what that needs, which makes it several times quicker than the engine's.
The tests hold it to the engine's solver and levels.
"""

from itertools import count

from games.engine.cards import RANKS, VALUE, Card, Deck
from games.engine.difficulty import BAND_EDGES, LEVELS
from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS, Variant

# Where face cards stay or go all at once, a count is no measure. A face-up game is not for speed.
SPRINT_VARIANTS = {
    variant.id: variant
    for variant in VARIANTS.values()
    if variant.all_faces == "nothing" and not variant.face_up
}
# A card is chosen from this many at the top of the shuffle, unless the game would be lost.
CHOICE = 10
# How far a deal may stray from its level, in forced moves, before its cards are chosen.
LEEWAY = 0.1


def level_after(deals_won: int) -> int:
    return LEVELS[min(deals_won, len(LEVELS) - 1)]


def deck_after(variant_id: str, seed: str, deals_won: int) -> Deck:
    level = level_after(deals_won)
    low, high = _band(variant_id, level)
    # No choice is left for the last cards, so their forced moves are allowed for from the start.
    aim, ending = (low + high) / 2, 2.1 - level / 4
    for attempt in count():
        table = _Table(VARIANTS[variant_id], deck_from_seed(f"{seed}:{deals_won}:{attempt}"))
        scarcity = table.play(aim, ending)
        if low < scarcity < high:
            break
        if scarcity:
            ending += 8 * (scarcity - aim)
    return tuple(table.dealt)


def _band(variant_id: str, level: int) -> tuple[float, float]:
    """The first and last bands have no outer edge, and are made as narrow as their neighbours."""
    edges = BAND_EDGES[variant_id]
    edges = (2 * edges[0] - edges[1], *edges, 2 * edges[-1] - edges[-2])
    # So that rounding cannot put a deal in the next band.
    return edges[level - 1] + 1e-9, edges[level] - 1e-9


class _Table:
    def __init__(self, variant: Variant, shuffle: Deck) -> None:
        self.variant, self.talon = variant, list(shuffle)
        self.dealt: list[Card] = []
        # Cards are their values from here on, and 0 is an empty pile.
        self.board = [0] * variant.piles
        self.showing = [0] * (len(RANKS) + 1)
        self.parked: list[int] = []
        self.singles = [RANKS.index(rank) + 1 for rank in variant.single_ranks]
        self.of_sets = [RANKS.index(rank) + 1 for rank in variant.set_ranks]

    def play(self, aim: float, ending: float) -> float:
        """Returns what engine.difficulty calls the scarcity, or 0 if the game is lost after all."""
        scarcity, searches = 0.0, 0
        while True:
            self._refill(too_scarce_by=scarcity + ending - aim * searches)
            if not (moves := self._moves_on_offer()):
                return 0 if any(self.board) else scarcity / searches
            scarcity, searches = scarcity + 1 / moves, searches + 1
            self._move()

    def _refill(self, too_scarce_by: float) -> None:
        while self.talon and 0 in self.board:
            card = self.talon[0]
            if self.board.count(0) == 1 and not self._moves_on_offer():
                card = next(filter(self._would_be_playable, self.talon), card)
            elif abs(too_scarce_by) > LEEWAY:
                card = (max if too_scarce_by > 0 else min)(self.talon[:CHOICE], key=self._help)
            self.talon.remove(card)
            self.dealt.append(card)
            self.board[self.board.index(0)] = VALUE[card]
            self.showing[VALUE[card]] += 1

    def _help(self, card: Card) -> float:
        """Roughly how many moves it would add."""
        value, showing = VALUE[card], self.showing
        if value not in self.of_sets:
            return 1 if value in self.singles else showing[self.variant.pair_total - value]
        if not self.variant.talon_waits:
            return not showing[value] and value not in self.parked
        if self.variant.set_of_one_rank:
            return showing[value] / 2
        return (max([showing[other] for other in self.of_sets]) - showing[value]) / 2

    def _would_be_playable(self, card: Card) -> bool:
        value = VALUE[card]
        self.showing[value] += 1
        is_playable = self._has_partner(value) or value in self.singles or self._may_park(value)
        self.showing[value] -= 1
        return is_playable

    def _has_partner(self, value: int) -> bool:
        wanted = self.variant.pair_total - value
        return wanted > 0 and self.showing[wanted] > (wanted == value)

    def _may_park(self, value: int) -> bool:
        if value not in self.of_sets or not self.showing[value]:
            return False
        if not self.variant.talon_waits:
            return value not in self.parked
        if self.variant.set_of_one_rank:
            return self.showing[value] == self.variant.slots
        return all(self.showing[other] for other in self.of_sets)

    def _moves_on_offer(self) -> int:
        showing, total = self.showing, self.variant.pair_total
        moves = sum([showing[low] * showing[total - low] for low in range(1, (total + 1) // 2)])
        if total % 2 == 0:
            moves += showing[total // 2] * (showing[total // 2] - 1) // 2
        for value in self.singles:
            moves += showing[value]
        return moves + any(map(self._may_park, self.of_sets))

    def _move(self) -> None:
        """The solver's: the first pair, or else the first card that goes alone or is parked."""
        variant, values = self.variant, [value for value in self.board if value]
        if first := next(filter(self._has_partner, values), 0):
            leaving = [first, variant.pair_total - first]
        else:
            first = next(v for v in values if v in self.singles or self._may_park(v))
            leaving = [first]
        if first in self.of_sets and variant.talon_waits:
            leaving = [first] * variant.slots if variant.set_of_one_rank else self.of_sets
        elif first in self.of_sets:
            self.parked = [*self.parked, first] if len(self.parked) + 1 < variant.slots else []
        for value in leaving:
            self.board[self.board.index(value)] = 0
            self.showing[value] -= 1
