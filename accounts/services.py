from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F

from accounts import handlers, signals
from accounts.models import Player


def ensure_guest(key: str) -> Player:
    return Player.objects.get_or_create(guest_key=key, defaults={"password": make_password(None)})[
        0
    ]


@transaction.atomic
def merge_guest(key: str, account: Player) -> None:
    # The lock makes the second of two simultaneous logins find no guest left to merge.
    guest = Player.objects.select_for_update(no_key=True).filter(guest_key=key).first()
    if guest:
        for part in handlers.registered():
            part.merge(guest, account)
        guest.delete()


@transaction.atomic
def set_banned(player: Player, *, banned: bool) -> None:
    Player.objects.filter(pk=player.pk).update(
        is_active=not banned, login_epoch=F("login_epoch") + 1
    )
    player.refresh_from_db()
    signals.ban_changed.send(Player, player=player)
