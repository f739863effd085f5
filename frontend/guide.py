"""Each variant in words, worked out from its row of the table."""

from dataclasses import asdict, dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.formats import number
from games.engine.cards import RANKS
from games.engine.variants import VARIANTS, Variant

# By the rank that leaves alone: the summary's sentence, and the rule.
SINGLES = {
    "9": (gettext_lazy("A 9 leaves alone."), gettext_lazy("9s leave alone, with one tap.")),
    "T": (gettext_lazy("A 10 leaves alone."), gettext_lazy("10s leave alone, with one tap.")),
    "K": (gettext_lazy("A king leaves alone."), gettext_lazy("Kings leave alone, with one tap.")),
}
# By set_ranks and set_of_one_rank.
SETS = {
    ("TJQK", True): gettext_lazy("A set is all four 10s, jacks, queens or kings."),
    ("TJQK", False): gettext_lazy("A set is a 10, jack, queen and king."),
    ("JQK", False): gettext_lazy("A set is a jack, queen and king."),
}
# By those two and talon_waits.
PARKING = {
    ("TJQK", True, True): gettext_lazy(
        "Park all four 10s, jacks, queens or kings once they all show."
    ),
    ("TJQK", False, True): gettext_lazy("Park a 10, jack, queen and king once they all show."),
    ("JQK", False, True): gettext_lazy("Park a jack, queen and king once they all show."),
    ("JQK", False, False): gettext_lazy("Park a jack, queen and king at any time."),
}
ENDINGS = {
    "win": gettext_lazy("Win with a board of face cards."),
    "sweep": gettext_lazy("Sweep a board of face cards."),
}


@dataclass(frozen=True)
class Guide:
    variant: Variant

    @property
    def table_row(self) -> dict[str, Any]:
        """What the browser's engine reads."""
        return asdict(self.variant) | {"name": self.variant.name, "slots": self.variant.slots}

    @property
    def rows(self) -> int:
        return -(-self.variant.piles // self.variant.columns)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        total = self.variant.pair_total
        lows = range(1, total // 2 + 1)
        return [(f"{RANKS[low - 1]}S", f"{RANKS[total - low - 1]}H") for low in lows]

    @property
    def example_pair(self) -> tuple[str, str]:
        return self.pairs[2]

    @property
    def singles(self) -> str:
        return " ".join(str(SINGLES[rank][1]) for rank in self.variant.single_ranks)

    @property
    def example_set(self) -> list[str]:
        ranks = self.variant.set_ranks
        shown = ranks[-1] * self.variant.slots if self.variant.set_of_one_rank else ranks
        return [rank + suit for rank, suit in zip(shown, "SHCD", strict=False)]

    @property
    def set_in_words(self) -> str:
        return str(SETS[self.variant.set_ranks, self.variant.set_of_one_rank])

    @property
    def summary(self) -> str:
        variant = self.variant
        if variant.face_up:
            return _(
                "Every card is face up. Pair top cards that add up to %(total)d, and park 10s and "
                "face cards one rank at a time. Think first: which card you take matters."
            ) % {"total": variant.pair_total}
        parking = (variant.set_ranks, variant.set_of_one_rank, variant.talon_waits)
        sentences = [
            _("Pair cards that add up to %(total)s.") % {"total": variant.pair_total},
            *(SINGLES[rank][0] for rank in variant.single_ranks),
            variant.set_ranks and PARKING[parking],
            ENDINGS.get(variant.all_faces),
        ]
        return " ".join(str(sentence) for sentence in sentences if sentence)

    @property
    def one_deal_in(self) -> str:
        odds = 100 / self.variant.winnable_percent
        return number(odds, 0 if odds > 5 else 1)


GUIDES = {variant.id: Guide(variant) for variant in VARIANTS.values()}
