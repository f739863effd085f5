"""How the apps above `accounts` take part in merging, exporting and erasing a player."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q

from accounts.models import Player


@dataclass(frozen=True)
class PlayerData:
    # Its key in an export.
    name: str
    # The relations to Player that it answers for, as "app.Model.field".
    relations: tuple[str, ...]
    # A list that may be long is given as an iterator, which holds no cursor open between items.
    export: Callable[[Player], Any]
    # Called with the guest and the account, inside the merge's transaction. Left out where
    # guests have no such data.
    merge: Callable[[Player, Player], None] = lambda guest, account: None
    # Called first, outside any transaction, to delete what is bulky in bulk_work.step()s.
    erase_in_steps: Callable[[Player], None] = lambda player: None
    # Called as the player is deleted. Left out where the cascade does it all.
    erase: Callable[[Player], None] = lambda player: None
    # Which players have been active since a time, so that guests among them are kept.
    active_since: Callable[[datetime], Q] = lambda since: Q()


_registry: dict[str, PlayerData] = {}


def register(part: PlayerData) -> None:
    _registry[part.name] = part


def registered() -> list[PlayerData]:
    """In the order of INSTALLED_APPS, so an app sees the work of those below it."""
    return list(_registry.values())
