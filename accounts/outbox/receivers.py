from accounts import handlers
from accounts.models import Player
from accounts.outbox import selectors


def erase_mail(player: Player) -> None:
    selectors.mail_for_nobody_else(player).delete()


handlers.register(
    handlers.PlayerData(
        name="mail_on_its_way", relations=(), export=selectors.exported_mail, erase=erase_mail
    )
)
