"""Why a face-up game is lost, where the reason can be seen. games/wording.py has the sentences."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from games.engine.cards import VALUE, Card, Deck
from games.engine.patterns import patterns
from games.engine.plans import winning_plan
from games.engine.position import Position, lay_out

# A tangle of more pairs and sets than this is no help to be told of.
MOST_IN_A_TANGLE = 3


class Knot(NamedTuple):
    code: str
    # For its sentence.
    data: dict[str, str]
    # Those that hold each other up.
    cards: tuple[Card, ...]


def plain_reason(position: Position) -> Knot | None:
    """The simplest one. None says nothing of whether the game can be won."""
    piles = _Piles(position)
    kinds = (_last_pair, _set_under_a_set, _own_pile, _under_partners, _set_out_of_reach, _crossed)
    return next((knot for kind in kinds for knot in kind(piles)), None)


def tangle(lost: Position) -> Knot | None:
    """A few ranks that could not all leave even if every other card were gone."""
    needed = list(patterns(lost.variant))
    for pattern in list(needed):
        others = [other for other in needed if other != pattern]
        if not winning_plan(_with_only("".join(others), lost)):
            needed = others
    if len(needed) > MOST_IN_A_TANGLE:
        return None
    ranks = "".join(dict.fromkeys("".join(needed)))
    cards = tuple(card for pile in lost.piles for card in pile if card[0] in ranks)
    return Knot("tangle", {"ranks": ranks}, cards)


def _with_only(ranks: str, position: Position) -> Position:
    piles = ([card for card in pile if card[0] in ranks] for pile in position.piles)
    reserve = tuple(card for card in position.reserve if card[0] in ranks)
    return lay_out(position.variant, piles)._replace(reserve=reserve)


class _Piles:
    def __init__(self, position: Position) -> None:
        self.variant = position.variant
        self.pile_of = {card: pile for pile in position.piles for card in pile}
        self.pairing = [card for card in self.pile_of if self.partners(card)]
        self.begun = position.reserve[0][0] if position.reserve else ""

    def above(self, card: Card) -> Deck:
        """Nearest first."""
        pile = self.pile_of[card]
        return pile[: pile.index(card)][::-1]

    def of_rank(self, rank: str) -> list[Card]:
        return [card for card in self.pile_of if card[0] == rank]

    def partners(self, card: Card) -> list[Card]:
        wanted = self.variant.pair_total - VALUE[card]
        return [other for other in self.pile_of if VALUE[other] == wanted and other != card]

    def last_partner(self, card: Card) -> Card | None:
        """If they have only each other."""
        first, *others = self.partners(card)
        return first if not others and self.partners(first) == [card] else None

    def other_sets_above(self, card: Card) -> list[Card]:
        waiting = self.variant.set_ranks.replace(self.begun, "")
        return [other for other in self.above(card) if other[0] in waiting]


def _last_pair(piles: _Piles) -> Iterator[Knot]:
    for card in piles.pairing:
        if (over := piles.last_partner(card)) and over in piles.above(card):
            code = "last_two_in_a_pile" if card[0] == over[0] else "last_under_last"
            yield Knot(code, {"rank": card[0], "other_rank": over[0]}, (card, over))


def _set_under_a_set(piles: _Piles) -> Iterator[Knot]:
    for card in piles.of_rank(piles.begun):
        for over in piles.other_sets_above(card):
            data = {"card": card, "other_card": over, "rank": piles.begun}
            yield Knot("set_under_a_set", data, (card, over))


def _own_pile(piles: _Piles) -> Iterator[Knot]:
    for card in piles.pairing:
        if set(partners := piles.partners(card)) <= set(piles.pile_of[card]):
            yield Knot("partners_in_own_pile", {"card": card}, (card, *partners))


def _under_partners(piles: _Piles) -> Iterator[Knot]:
    for card in piles.pairing:
        cards, partners = piles.of_rank(card[0]), piles.partners(card)
        covers = [[over for over in piles.above(each) if over in partners] for each in cards]
        if all(covers):
            data = {"rank": card[0], "other_rank": partners[0][0]}
            yield Knot("all_under_partners", data, (*cards, *(over[0] for over in covers)))


def _set_out_of_reach(piles: _Piles) -> Iterator[Knot]:
    for card in piles.of_rank(piles.begun):
        for over in piles.above(card):
            partners = piles.partners(over)
            elsewhere = (each for each in partners if each not in piles.pile_of[card])
            if partners and all(map(piles.other_sets_above, elsewhere)):
                data = {"card": card, "other_card": over, "rank": piles.begun}
                yield Knot("set_out_of_reach", data, (card, over, *partners))


def _crossed(piles: _Piles) -> Iterator[Knot]:
    last = {card: other for card in piles.pairing if (other := piles.last_partner(card))}
    for one, two in permutations(last, 2):
        if two != last[one] and two in piles.above(one) and last[one] in piles.above(last[two]):
            cards = (one, two, last[two], last[one])
            names = ("card", "other_card", "third_card", "fourth_card")
            yield Knot("last_pairs_crossed", dict(zip(names, cards, strict=True)), cards)
