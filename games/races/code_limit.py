"""The limit on wrong codes, which stops a guesser and not the class that shares their network.

Past it, a right code cannot simply open, or trying would still find rooms. So only codes that the
network has had already do: someone there hosts that room, or has been to it.
"""

from django.core.cache import cache

from core import throttling
from games.races import codes
from games.races.models import HostedRoom

WRONG_CODES_A_MINUTE = 300
# The largest block of IPv6 addresses that one customer is usually given.
BLOCK_BITS = 48
KNOWN_FOR_SECONDS = 24 * 60 * 60


def may_try(address: str, typed: str) -> bool:
    if not throttling.is_spent(_guesser(address), WRONG_CODES_A_MINUTE):
        return True
    code = codes.as_stored(typed)
    return len(code) == codes.LENGTH and cache.get(f"{_guesser(address)}:{code}", False)


def note_wrong(address: str) -> None:
    throttling.allows(_guesser(address), WRONG_CODES_A_MINUTE)


def note_known(address: str, room: HostedRoom) -> None:
    if room.code:
        cache.add(f"{_guesser(address)}:{room.code}", True, KNOWN_FOR_SECONDS)


def _guesser(address: str) -> str:
    return f"codes:{throttling.network_of(address, BLOCK_BITS)}"
