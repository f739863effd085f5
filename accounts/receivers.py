from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import identity
from accounts.models import Player
from accounts.services import players


@receiver(user_logged_in)
def bring_guest_games_along(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    if key := identity.guest_key(request):
        players.merge_guest(key, user)
