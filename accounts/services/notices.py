"""Things that happened to a player while they were not looking, kept until they are told."""

from django.db import transaction

from accounts.models import Notice, Player


def leave(player: Player, code: Notice.Code, **data: object) -> None:
    """The sentence is the template notices/CODE.html, which is given `data`."""
    if not any(waiting.data == data for waiting in player.notices.filter(code=code)):
        Notice.objects.create(player=player, code=code, data=data)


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
