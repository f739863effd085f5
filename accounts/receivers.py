from typing import Any

from allauth.account.signals import user_signed_up
from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_removed
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from accounts import handlers, identity, mail, passkeys
from accounts.models import Notice, PasswordLink, Player
from accounts.services import languages, notices, password_links, players
from accounts.signals import logins_ended, password_changed


@receiver(user_logged_in)
def bring_guest_games_along(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    if key := identity.guest_key(request):
        players.merge_guest(key, user)


@receiver(user_logged_in)
def note_language(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    languages.note_seen(user, get_language_from_request(request))


@receiver(user_signed_up)
def bring_language_along(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """Not at a log-in, where the choice may be that of the last person at a shared device."""
    seen = get_language_from_request(request)
    has_chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) == seen
    languages.choose(user, seen if has_chosen else "", seen=seen)


@receiver(user_signed_up)
def offer_a_passkey(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    if not user.email and user.has_usable_password() and passkeys.work_at(request):
        notices.leave(user, Notice.Code.PASSKEY_OFFERED)


@receiver(password_changed)
def point_out_passkeys(player: Player, **kwargs: Any) -> None:
    """Whoever had the old password may have added one."""
    if passkeys.held_by(player).exists():
        notices.leave(player, Notice.Code.PASSKEYS_KEPT)


@receiver(authenticator_removed)
def drop_recovery_codes(user: Player, **kwargs: Any) -> None:
    """They go with the app. allauth would keep them for as long as there is a passkey."""
    if kwargs["authenticator"].type == passkeys.APP:
        Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).delete()


@receiver([logins_ended, password_changed])
def cancel_password_link(player: Player, **kwargs: Any) -> None:
    password_links.cancel(player)


handlers.register(
    handlers.PlayerData(
        name="password_links",
        relations=("accounts.PasswordLink.player", "accounts.PasswordLink.maker"),
        export=lambda player: list(PasswordLink.objects.filter(player=player).values("made_at")),
    )
)
handlers.register(
    handlers.PlayerData(
        name="passkeys",
        relations=(),
        export=lambda player: [
            {"name": each.data["name"], "added_at": each.created_at, "used_at": each.last_used_at}
            for each in passkeys.held_by(player)
        ],
    )
)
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
