"""The one-use link with which a player who has no other way in sets a new password."""

from datetime import datetime

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import audit_actions
from accounts.mail import tell_of_password_link
from accounts.models import Notice, PasswordLink, Player
from accounts.services import audit, notices, players
from core.errors import Refusal

PERMISSION = "accounts.add_passwordlink"


def objection(player: Player) -> StrOrPromise | None:
    """Whoever holds the link can become its player, so it must bring no power with it."""
    if not player.is_active or player.membership != Player.Membership.MEMBER:
        return _("This account is banned, or is not a member.")
    if player.is_staff or player.is_superuser or player.get_all_permissions():
        return _("A member of staff cannot be given a password link.")
    if not player.has_usable_password():
        # It would get round the provider, and any second factor there.
        return _("This account has no password, and uses an outside log-in.")
    return None


@transaction.atomic
def make(actor: Player, player: Player, now: datetime, reason: str) -> None:
    """It takes the place of any earlier link."""
    player.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))
    if why_not := objection(player):
        raise Refusal(why_not)
    made = audit_actions.MADE_PASSWORD_LINK
    is_repeat = actor.just_recorded(action=made.code, player=player, reason=reason)
    if is_repeat and made_by(actor, player, now):
        return
    cancel(player)
    PasswordLink.objects.create(player=player, maker=actor, made_at=now)
    audit.record(actor, made, reason=reason, player=player)
    notices.leave(player, Notice.Code.PASSWORD_LINK_MADE, maker=str(actor))
    tell_of_password_link(player, actor)


def cancel(player: Player) -> None:
    PasswordLink.objects.filter(player=player).delete()


def made_by(maker: Player, player: Player, now: datetime) -> PasswordLink | None:
    link = PasswordLink.objects.filter(player=player, maker=maker).first()
    return link if link and _works(link, now) else None


def find(id: int, secret: str, now: datetime) -> PasswordLink | None:
    link = PasswordLink.objects.filter(pk=id).first()
    is_right = link and constant_time_compare(secret, link.secret) and _works(link, now)
    return link if is_right else None


def _works(link: PasswordLink, now: datetime) -> bool:
    """Either of the two may have gained or lost a role since it was made."""
    return now < link.expires_at and link.maker.has_perm(PERMISSION) and not objection(link.player)


def use(link: PasswordLink, password: str) -> bool:
    """False if someone else was first. It logs nobody in, so any second factor still stands."""
    player = link.player
    # Hashed outside the transaction, which on SQLite holds up every move.
    player.set_password(password)
    with transaction.atomic():
        # In the order in which make() takes its locks.
        Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
        if not PasswordLink.objects.filter(pk=link.pk).delete()[0]:
            return False
        player.save(update_fields=["password"])
        players.end_logins(player)
        # Under its maker's name, since nobody knows who held it.
        audit.record(link.maker, audit_actions.USED_PASSWORD_LINK, player=player)
        player.notices.filter(code=Notice.Code.PASSWORD_LINK_MADE).delete()
        notices.leave(player, Notice.Code.PASSWORD_LINK_USED, maker=str(link.maker))
    return True
