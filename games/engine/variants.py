"""The variant table. No code branches on a variant's id: what differs is a column here."""

from dataclasses import dataclass
from typing import Literal

SET_SIZE_OF_ONE_RANK = 4
# By id. games/wording.py fills it with names that follow their reader's language.
WORDED_NAMES: dict[str, object] = {}


@dataclass(frozen=True, slots=True, kw_only=True)
class Variant:
    id: str
    english_name: str
    piles: int
    columns: int
    pair_total: int
    single_ranks: str = ""
    set_ranks: str = ""
    # True: a set is all four cards of one of set_ranks. False: one card of each.
    set_of_one_rank: bool = False
    talon_waits: bool = False
    # What a board of nothing but face cards means.
    all_faces: Literal["nothing", "win", "sweep"] = "nothing"
    # There is no talon: the whole deck lies face up in the piles, and only their tops are played.
    face_up: bool = False
    # Best play, on the samples that docs/developing/methods.md gives.
    winnable_percent: float

    @property
    def name(self) -> str:
        """In the reader's language, so not for storing."""
        return str(WORDED_NAMES.get(self.id, self.english_name))

    @property
    def slots(self) -> int:
        return SET_SIZE_OF_ONE_RANK if self.set_of_one_rank else len(self.set_ranks)


_TABLE = (
    Variant(
        id="tens",
        english_name="Tens",
        piles=13,
        columns=7,
        pair_total=10,
        set_ranks="TJQK",
        set_of_one_rank=True,
        talon_waits=True,
        winnable_percent=9.15,
    ),
    Variant(
        id="tens-open",
        english_name="Open Tens",
        piles=13,
        columns=7,
        pair_total=10,
        set_ranks="TJQK",
        set_of_one_rank=True,
        face_up=True,
        winnable_percent=23.5,
    ),
    Variant(
        id="tens-out",
        english_name="Tens Out",
        piles=12,
        columns=4,
        pair_total=10,
        single_ranks="T",
        all_faces="win",
        winnable_percent=0.40,
    ),
    Variant(
        id="tens-out-clear",
        english_name="Tens Out, clear all",
        piles=12,
        columns=4,
        pair_total=10,
        single_ranks="T",
        all_faces="sweep",
        winnable_percent=0.40,
    ),
    Variant(
        id="nines",
        english_name="Nines",
        piles=9,
        columns=3,
        pair_total=9,
        single_ranks="9",
        set_ranks="TJQK",
        talon_waits=True,
        winnable_percent=5.54,
    ),
    Variant(
        id="elevens",
        english_name="Elevens",
        piles=9,
        columns=3,
        pair_total=11,
        set_ranks="JQK",
        winnable_percent=43.5,
    ),
    Variant(
        id="elevens-too",
        english_name="Elevens Too",
        piles=9,
        columns=3,
        pair_total=11,
        set_ranks="JQK",
        talon_waits=True,
        winnable_percent=10.7,
    ),
    Variant(
        id="thirteens",
        english_name="Thirteens",
        piles=10,
        columns=5,
        pair_total=13,
        single_ranks="K",
        winnable_percent=62.7,
    ),
)

VARIANTS = {variant.id: variant for variant in _TABLE}
HEADLINE = _TABLE[0]
