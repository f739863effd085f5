from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import handlers, identity, mail
from accounts.models import Player
from accounts.services import notices, players


@receiver(user_logged_in)
def bring_guest_games_along(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    if key := identity.guest_key(request):
        players.merge_guest(key, user)


handlers.register(
    handlers.PlayerData(
        name="notices",
        relations=("accounts.Notice.player",),
        export=lambda player: list(player.notices.order_by("pk").values("at", "code", "data")),
        merge=notices.hand_over,
    )
)
handlers.register(
    handlers.PlayerData(
        name="withdrawn_name_keys",
        relations=("accounts.WithdrawnName.player",),
        export=lambda player: list(player.withdrawn_names.values_list("key", flat=True)),
    )
)


def erase_mail(player: Player) -> None:
    mail.mail_for_nobody_else(player).delete()


handlers.register(
    handlers.PlayerData(
        name="mail_on_its_way", relations=(), export=mail.exported_mail, erase=erase_mail
    )
)
