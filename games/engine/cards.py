"""Cards are two characters, rank then suit: "TH", "7S"."""

from collections import Counter
from collections.abc import Sequence

from games.engine.errors import Malformed

Card = str
Deck = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
FACE_RANKS = "JQK"
PACK: Deck = tuple(rank + suit for rank in RANKS for suit in SUITS)
PLACE_IN_PACK = {card: place for place, card in enumerate(PACK)}
VALUE = {card: RANKS.index(card[0]) + 1 for card in PACK}


def parse_card(text: str) -> Card:
    card = text.strip().upper().replace("10", "T")
    # upper() turns some other letters into ours, such as the long s.
    if card not in VALUE or not text.strip().isascii():
        raise Malformed("not_a_card", text=text)
    return card


def parse_deck(texts: Sequence[str]) -> Deck:
    if len(texts) != len(PACK):
        raise Malformed("wrong_deck_size", count=len(texts))
    deck = tuple(parse_card(text) for text in texts)
    card, copies = Counter(deck).most_common(1)[0]
    if copies > 1:
        raise Malformed("card_twice", card=card)
    return deck
