"""A quick test for lost deals, so that the search for a winnable one can skip the solver."""

from games.engine.cards import FACE_RANKS, VALUE, Card, Deck
from games.engine.plans import winning_plan
from games.engine.position import deal
from games.engine.variants import Variant


def can_be_won(variant: Variant, deck: Deck) -> bool:
    """Deals one card at a time and removes what it can, since the order of moves is no matter."""
    if variant.face_up:
        return winning_plan(deal(variant, deck)) is not None
    values: list[int] = []
    set_cards: list[Card] = []
    for card in deck:
        if card[0] in variant.set_ranks:
            set_cards = _without_a_full_set(variant, [*set_cards, card])
        elif variant.pair_total - VALUE[card] in values:
            values.remove(variant.pair_total - VALUE[card])
        elif card[0] not in variant.single_ranks:
            values.append(VALUE[card])
        parked = 0 if variant.talon_waits else len({held[0] for held in set_cards})
        if len(values) + len(set_cards) - parked == variant.piles:
            if variant.all_faces == "nothing" or min(values) < VALUE[FACE_RANKS[0] + "C"]:
                return False
            if variant.all_faces == "win":
                return True
            values = []
    return True


def _without_a_full_set(variant: Variant, cards: list[Card]) -> list[Card]:
    if variant.set_of_one_rank:
        leaving = [card for card in cards if card[0] == cards[-1][0]]
    else:
        leaving = list({card[0]: card for card in cards}.values())
    return (
        [card for card in cards if card not in leaving] if len(leaving) == variant.slots else cards
    )
