from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from accounts import handlers
from accounts.community.models import Site
from accounts.models import Player
from accounts.signals import logins_ended, password_changed


@receiver(post_migrate, sender=apps.get_app_config("community"))
def add_the_site(using: str, **kwargs: Any) -> None:
    Site.objects.using(using).get_or_create(pk=1)


@receiver([logins_ended, password_changed])
def revoke_tokens(player: Player, **kwargs: Any) -> None:
    player.tokens.all().delete()


handlers.register(
    handlers.PlayerData(
        name="tokens",
        relations=("community.Token.player",),
        export=lambda player: list(player.tokens.values("name", "made_at", "used_on")),
    )
)
handlers.register(
    handlers.PlayerData(
        name="outside_logins",
        relations=("socialaccount.SocialAccount.user",),
        export=lambda player: list(
            SocialAccount.objects.filter(user=player).values("provider", "uid", "extra_data")
        ),
    )
)
