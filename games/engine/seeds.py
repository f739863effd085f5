"""From a seed to a deck, by a recipe that a shell can follow. It must never change."""

from datetime import date
from hashlib import sha256

from games.engine.cards import PACK, Deck


def deck_from_seed(seed: str) -> Deck:
    # Digests sort as their lower-case hex does.
    return tuple(sorted(PACK, key=lambda card: sha256(f"{seed}:{card}".encode()).digest()))


def commitment(day: date, variant_id: str, seed: str) -> str:
    return commitment_to(day.isoformat(), variant_id, seed)


def commitment_to(deal_id: str, variant_id: str, seed: str) -> str:
    """`deal_id` is a daily's date, or the id of a race or a round."""
    return sha256(f"{deal_id}:{variant_id}:{seed}".encode()).hexdigest()
