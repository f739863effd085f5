from accounts import names
from accounts.models import Player
from accounts.selectors import account_named


def account_typed_as(name: str) -> Player | None:
    """Finds alice by "Alice" too. No two accounts have names that are so alike."""
    if exact := account_named(name):
        return exact
    return Player.objects.filter(name_key=names.keys(name)["name_key"], is_active=True).first()
