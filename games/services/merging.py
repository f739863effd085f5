"""Handing a guest's games to the account that they logged in to."""

from accounts.models import Notice, Player
from accounts.services import notices
from games.models import Challenge
from games.selectors.sessions import attempts_of


def merge_games(guest: Player, account: Player) -> None:
    # Settlement takes these locks too, so a result joins a day before it is ranked or not at all.
    unsettled = Challenge.objects.filter(settled_at=None, sessions__player=guest).order_by("pk")
    list(unsettled.select_for_update(of=["self"], no_key=True))
    played_already = attempts_of(account).values("challenge")
    set_aside = guest.sessions.filter(challenge__in=played_already)
    for game, day, finished_at in set_aside.values_list("id", "challenge__date", "finished_at"):
        code, finished = Notice.Code.ATTEMPT_SET_ASIDE, finished_at is not None
        notices.leave(account, code, game=str(game), day=str(day), finished=finished)
    set_aside.update(superseded=True)
    guest.sessions.update(player=account)
