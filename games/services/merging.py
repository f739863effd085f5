"""Handing a guest's games to the account that they logged in to."""

from accounts.models import Player
from games.models import Challenge
from games.selectors.sessions import attempts_of


def merge_games(guest: Player, account: Player) -> None:
    # Settlement takes these locks too, so a result joins a day before it is ranked or not at all.
    unsettled = Challenge.objects.filter(settled_at=None, sessions__player=guest).order_by("pk")
    list(unsettled.select_for_update(of=["self"], no_key=True))
    played_already = attempts_of(account).values("challenge")
    guest.sessions.filter(challenge__in=played_already).update(superseded=True)
    guest.sessions.update(player=account)
