"""The twin of dealCode in js/engine/deals.js: one letter for each card of the pack."""

from string import ascii_lowercase, ascii_uppercase

from django.urls import reverse

from games.engine.cards import PLACE_IN_PACK, Deck
from games.models import Challenge

LETTERS = ascii_uppercase + ascii_lowercase


def deal_code(deck: Deck) -> str:
    return "".join(LETTERS[PLACE_IN_PACK[card]] for card in deck)


def practice_link(challenge: Challenge) -> str | None:
    """None until the day is settled, since the link spells out the deck."""
    if not challenge.settled_at:
        return None
    code = deal_code(challenge.deck)
    return f"{reverse('practice', args=[challenge.variant])}?deal={code}&day={challenge.date}"
