"""Made-up names for guests, stored as numbers."""

from collections.abc import Container
from itertools import count

# A stored number indexes both lists, so neither may be reordered or change its length.
MANNERS = (
    *("Amber", "Bold", "Breezy", "Bright", "Brisk", "Calm", "Cheery", "Clever", "Cosy", "Dapper"),
    *("Deft", "Eager", "Fair", "Gentle", "Glad", "Golden", "Hardy", "Jolly", "Keen", "Kind"),
    *("Lively", "Lucky", "Merry", "Misty", "Nimble", "Plucky", "Quiet", "Silver", "Spry", "Sunny"),
    *("Swift", "Wise"),
)
ANIMALS = (
    *("Badger", "Bison", "Crane", "Deer", "Dove", "Falcon", "Finch", "Fox", "Gecko", "Hare"),
    *("Heron", "Ibex", "Koala", "Lark", "Lemur", "Llama", "Lynx", "Marten", "Moose", "Newt"),
    *("Orca", "Otter", "Owl", "Panda", "Puffin", "Robin", "Seal", "Stoat", "Swan", "Tapir"),
    "Wren",
)
COUNT = len(MANNERS) * len(ANIMALS)
# Shares no factor with COUNT, so the steps reach every name.
STRIDE = 389


def alias_for(player_id: int, taken: Container[int] = ()) -> int:
    """The same from race to race, unless someone in this one has it."""
    aliases = (step * STRIDE % COUNT for step in count(player_id))
    return next(alias for alias in aliases if alias not in taken)


def name_of(alias: int) -> str:
    return f"{MANNERS[alias % len(MANNERS)]} {ANIMALS[alias % len(ANIMALS)]}"
