"""Print BAND_EDGES for games/engine/difficulty.py, from a fixed run of seeds."""

from itertools import count
from statistics import quantiles

from games.engine.difficulty import LEVELS, scarcity
from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS, Variant

WINNABLE_DEALS = 2_000


def measure(variant: Variant) -> str:
    ratings = []
    for shuffles in count(1):
        rating = scarcity(variant, deck_from_seed(f"{shuffles:064x}"))
        if rating is not None:
            ratings.append(rating)
        if len(ratings) == WINNABLE_DEALS:
            break
    edges = tuple(round(edge, 3) for edge in quantiles(ratings, n=len(LEVELS)))
    return f'    "{variant.id}": {edges},  # {WINNABLE_DEALS / shuffles:.2%} winnable'


if __name__ == "__main__":
    for variant in VARIANTS.values():
        if not variant.face_up:
            print(measure(variant), flush=True)
