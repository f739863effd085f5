"""Which games are on the day's screen. The others are a step further in."""

from games.engine.variants import VARIANTS

FEATURED = [VARIANTS[id_] for id_ in ("tens", "tens-open") if id_ in VARIANTS]
FURTHER = [variant for variant in VARIANTS.values() if variant not in FEATURED]
