from hashlib import sha256

import pytest

from games.engine import difficulty
from games.engine.cards import PACK
from games.sprints.deals import SPRINT_VARIANTS, deck_after

pytestmark = pytest.mark.storeless


@pytest.mark.parametrize("variant", SPRINT_VARIANTS.values(), ids=SPRINT_VARIANTS)
def test_every_deal_is_new_and_winnable_and_the_levels_rise_alike(variant):
    seen = set()
    for seed in "abcd":
        decks = [deck_after(variant.id, seed, won) for won in range(9)]
        assert [difficulty.level(variant, deck) for deck in decks] == [1, 2, 3, 4, 5, 6, 7, 7, 7]
        assert all(sorted(deck) == sorted(PACK) for deck in decks)
        seen.update(decks)
    assert len(seen) == 36


def test_the_recipe_has_not_changed():
    """Stored runs would no longer replay. If the bands are measured again, keep the old for it."""
    released = ("elevens", "elevens-too", "nines", "tens", "thirteens")
    decks = [deck_after(id_, "seed", won) for id_ in released for won in range(8)]
    assert sha256(repr(decks).encode()).hexdigest()[:16] == "35b4961836939e82"
