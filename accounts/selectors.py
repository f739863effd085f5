from typing import Any

from accounts import handlers
from accounts.models import Player


def guest_with_key(key: str) -> Player | None:
    return Player.objects.filter(guest_key=key, is_active=True).first()


def an_admin_exists() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()


def everything_about(player: Player | None) -> dict[str, Any]:
    if player is None:
        return {"player": None}
    facts = {
        "name": player.username,
        "guest": player.is_guest,
        "email": player.email,
        "joined_at": player.date_joined,
        "last_login_at": player.last_login,
    }
    return {"player": facts} | {part.name: part.export(player) for part in handlers.registered()}


def account_named(name: str) -> Player | None:
    return None if "\0" in name else Player.objects.filter(username=name, is_active=True).first()
