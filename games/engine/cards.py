"""Cards are two characters, rank then suit: "TH", "7S"."""

from collections import Counter
from collections.abc import Sequence

from games.engine.errors import Malformed, quoted

Card = str
Deck = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
FACE_RANKS = "JQK"
PACK: Deck = tuple(rank + suit for rank in RANKS for suit in SUITS)
PLACE_IN_PACK = {card: place for place, card in enumerate(PACK)}
VALUE = {card: RANKS.index(card[0]) + 1 for card in PACK}

RANK_NAMES = dict(zip(RANKS, ["ace", *"23456789", "10", "jack", "queen", "king"], strict=True))
SUIT_NAMES = dict(zip(SUITS, ["clubs", "diamonds", "hearts", "spades"], strict=True))


def card_name(card: Card) -> str:
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def parse_card(text: str) -> Card:
    card = text.strip().upper().replace("10", "T")
    # upper() turns some other letters into ours, such as the long s.
    if card not in VALUE or not text.strip().isascii():
        raise Malformed(f"{quoted(text)} is not a card: write the rank, then the suit, as in 7H.")
    return card


def parse_deck(texts: Sequence[str]) -> Deck:
    if len(texts) != len(PACK):
        raise Malformed(f"A deck has 52 cards, and this one has {len(texts)}.")
    deck = tuple(parse_card(text) for text in texts)
    card, copies = Counter(deck).most_common(1)[0]
    if copies > 1:
        raise Malformed(f"The deck holds the {card_name(card)} more than once.")
    return deck
