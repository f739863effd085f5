"""Things that happened to a player while they were not looking, kept until they are told."""

from collections.abc import Iterable

from django.db import transaction

from accounts.models import Notice, Player


def leave(player: Player, code: Notice.Code, **data: object) -> None:
    """The sentence is the template notices/CODE.html, which is given `data`."""
    leave_for_all([player], code, **data)


def leave_for_all(players: Iterable[Player], code: Notice.Code, **data: object) -> None:
    """Passes over anyone who has the same notice waiting."""
    ids = {player.pk for player in players}
    waiting = Notice.objects.filter(player__in=ids, code=code).values_list("player", "data")
    ids -= {id_ for id_, theirs in waiting if theirs == data}
    Notice.objects.bulk_create(Notice(player_id=id_, code=code, data=data) for id_ in sorted(ids))


def tell_of_new_name(player: Player, old_name: str) -> None:
    """One such notice is enough, since it is shown with the name that they have by then."""
    if not player.notices.filter(code=Notice.Code.RENAMED).exists():
        leave(player, Notice.Code.RENAMED, old_name=old_name)


def take(player: Player) -> list[Notice]:
    """Oldest first. Of two pages that load at once, one gets each notice."""
    # Nearly always there is none, and then nothing is locked or written.
    if not player.notices.exists():
        return []
    with transaction.atomic():
        waiting = list(player.notices.select_for_update().order_by("pk"))
        Notice.objects.filter(pk__in=[notice.pk for notice in waiting]).delete()
    return waiting


def hand_over(guest: Player, account: Player) -> None:
    guest.notices.update(player=account)
