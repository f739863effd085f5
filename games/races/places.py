"""The places to store for a race whose order is known. Nothing here reads or writes.

A verdict or an unban moves a stored place only by the games that it takes out or puts in. So the
place of a racer who has since been banned or erased stays empty, and a reversal restores.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.races.seats import Seat


class Place(NamedTuple):
    # None for someone who has been banned since before the order was known.
    shown: int | None
    # Theirs, or a disqualified racer's, if the game came to count.
    if_restored: int | None


def field_size(games: Sequence[Seat], stored_size: int) -> int:
    return stored_size + sum(game.is_active and not game.place for game in games)


def places(games: Sequence[Seat], size: int) -> dict[int, Place]:
    """By seat. `games` has those of banned racers too. The disqualified share last place."""
    counted = [game for game in games if game.place and not game.place_if_restored]
    in_field = [game for game in games if game.place or game.is_active]
    counting = [game for game in in_field if not game.is_disqualified]

    def place_of(game: Seat) -> Place:
        stored = game.place_if_restored or game.place or 0
        erased_ahead = max(0, stored - game.place_among(counted))
        place = game.place_among(counting) + erased_ahead
        if game in counting:
            return Place(place, None)
        return Place(size if game in in_field else None, place)

    return {game.id: place_of(game) for game in games}
