"""Each variant in words, worked out from its row of the table."""

from dataclasses import asdict, dataclass
from typing import Any

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.engine.cards import RANKS
from games.engine.variants import VARIANTS, Variant
from games.wording import rank_name


@dataclass(frozen=True)
class Guide:
    variant: Variant

    @property
    def table_row(self) -> dict[str, Any]:
        """What the browser's engine reads."""
        return asdict(self.variant) | {"slots": self.variant.slots}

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
        return " and ".join(f"{rank_name(rank)}s" for rank in self.variant.single_ranks)

    @property
    def example_set(self) -> list[str]:
        ranks = self.variant.set_ranks
        shown = ranks[-1] * self.variant.slots if self.variant.set_of_one_rank else ranks
        return [rank + suit for rank, suit in zip(shown, "SHCD", strict=False)]

    @property
    def set_in_words(self) -> str:
        names = [rank_name(rank) for rank in self.variant.set_ranks]
        if self.variant.set_of_one_rank:
            return f"all four {get_text_list([name + 's' for name in names], 'or')}"
        return f"a {get_text_list(list(names), 'and')}"

    @property
    def summary(self) -> str:
        variant = self.variant
        endings = {
            "win": "Win with a board of face cards.",
            "sweep": "Sweep a board of face cards.",
            "nothing": "",
        }
        parking = "Park {} once they all show." if variant.talon_waits else "Park {} at any time."
        if variant.face_up:
            return _(
                "Every card is face up. Pair top cards that add up to %(total)d, and park 10s and "
                "face cards one rank at a time. Think first: which card you take matters."
            ) % {"total": variant.pair_total}
        sentences = [
            f"Pair cards that add up to {variant.pair_total}.",
            *(
                f"A\N{NO-BREAK SPACE}{rank_name(rank)} leaves alone."
                for rank in variant.single_ranks
            ),
            variant.set_ranks and parking.format(self.set_in_words),
            endings[variant.all_faces],
        ]
        return " ".join(filter(None, sentences))

    @property
    def one_deal_in(self) -> str:
        odds = 100 / self.variant.winnable_percent
        return f"{odds:.0f}" if odds > 5 else f"{odds:.1f}"


GUIDES = {variant.id: Guide(variant) for variant in VARIANTS.values()}
