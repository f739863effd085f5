"""What staff do to accounts. Asking for what is already so changes nothing."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import audit_actions, names, signals
from accounts.models import Player, WithdrawnName
from accounts.services import audit, notices, players, roles
from core.errors import Refusal


@transaction.atomic
def set_banned(actor: Player, player: Player, reason: str, *, banned: bool) -> None:
    require_authority(actor, player)
    if banned and player.is_superuser:
        roles.require_another_superuser(player)
    if not Player.objects.filter(pk=player.pk, is_active=banned).update(is_active=not banned):
        return
    # So that lifting the ban does not bring the old logins back.
    players.end_logins(player)
    signals.ban_changed.send(Player, player=player)
    action = audit_actions.BANNED if banned else audit_actions.UNBANNED
    audit.record(actor, action, reason=reason, player=player)


@transaction.atomic
def rename(actor: Player, player: Player, reason: str, name: str) -> None:
    require_authority(actor, player)
    player.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))
    old = str(player)
    if names.tidy(name) == old:
        return
    # In this order, so that a moderator can give a withdrawn name back.
    WithdrawnName.objects.filter(key__in=names.keys(name).values()).delete()
    players.rename(player, name)
    withdrawn = set(names.keys(old).values()) - set(names.keys(name).values())
    WithdrawnName.objects.bulk_create(
        [WithdrawnName(key=key, player=player) for key in withdrawn], ignore_conflicts=True
    )
    notices.tell_of_new_name(player, old)
    audit.record(actor, audit_actions.RENAMED, reason=reason, player=player, old_name=old)


def require_authority(actor: Player, player: Player) -> None:
    if actor == player:
        raise Refusal(_("You cannot moderate your own account."))
    if player.is_staff and not actor.is_superuser:
        raise Refusal(_("Only a superuser may moderate a member of staff."))
